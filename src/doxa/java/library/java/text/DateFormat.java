package java.text;

import doxa.lang.Model;
import java.io.Serializable;
import java.util.Date;
import java.util.Objects;

public abstract class DateFormat implements Serializable {
  protected DateFormat() {}

  public final String format(Date date) {
    Objects.requireNonNull(date);
    return Model.opaque("<time>");
  }
}
