package java.awt;

public class Canvas extends Component {
  public Canvas() {}
}
