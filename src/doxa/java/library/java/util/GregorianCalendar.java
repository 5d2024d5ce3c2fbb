package java.util;

public class GregorianCalendar extends Calendar {
  public GregorianCalendar() {}
}
