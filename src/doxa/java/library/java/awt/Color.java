package java.awt;

import doxa.window.Inert;
import doxa.window.Lacking;
import java.io.Serializable;

/** Programs also use colours as values, as for a traffic light, so they can be told apart. */
@Inert
public class Color implements Serializable {
  public static final Color white = new Color(0xffffff);
  public static final Color WHITE = white;
  public static final Color lightGray = new Color(0xc0c0c0);
  public static final Color LIGHT_GRAY = lightGray;
  public static final Color gray = new Color(0x808080);
  public static final Color GRAY = gray;
  public static final Color darkGray = new Color(0x404040);
  public static final Color DARK_GRAY = darkGray;
  public static final Color black = new Color(0x000000);
  public static final Color BLACK = black;
  public static final Color red = new Color(0xff0000);
  public static final Color RED = red;
  public static final Color pink = new Color(0xffafaf);
  public static final Color PINK = pink;
  public static final Color orange = new Color(0xffc800);
  public static final Color ORANGE = orange;
  public static final Color yellow = new Color(0xffff00);
  public static final Color YELLOW = yellow;
  public static final Color green = new Color(0x00ff00);
  public static final Color GREEN = green;
  public static final Color magenta = new Color(0xff00ff);
  public static final Color MAGENTA = magenta;
  public static final Color cyan = new Color(0x00ffff);
  public static final Color CYAN = cyan;
  public static final Color blue = new Color(0x0000ff);
  public static final Color BLUE = blue;

  private final int value;

  public Color(int rgb) {
    value = 0xff000000 | rgb;
  }

  public Color(int rgba, boolean hasAlpha) {
    value = hasAlpha ? rgba : 0xff000000 | rgba;
  }

  public Color(int red, int green, int blue) {
    this(red, green, blue, 255);
  }

  public Color(int red, int green, int blue, int alpha) {
    value = (alpha & 255) << 24 | (red & 255) << 16 | (green & 255) << 8 | blue & 255;
  }

  public Color(float red, float green, float blue) {
    this(red, green, blue, 1f);
  }

  public Color(float red, float green, float blue, float alpha) {
    this(byteOf(red), byteOf(green), byteOf(blue), byteOf(alpha));
  }

  private static int byteOf(float share) {
    return (int) (share * 255 + 0.5);
  }

  public int getRGB() {
    return value;
  }

  public int getAlpha() {
    return value >>> 24;
  }

  public int getRed() {
    return value >> 16 & 255;
  }

  public int getGreen() {
    return value >> 8 & 255;
  }

  public int getBlue() {
    return value & 255;
  }

  public Color darker() {
    return shade();
  }

  public Color brighter() {
    return shade();
  }

  public static Color decode(String text) {
    return new Color(Lacking.number("the value of Color.decode"));
  }

  public static Color getHSBColor(float hue, float saturation, float brightness) {
    return new Color(Lacking.number("the value of Color.getHSBColor"));
  }

  private static Color shade() {
    return new Color(Lacking.number("a darker or brighter colour"));
  }

  public boolean equals(Object other) {
    return other instanceof Color color && color.value == value;
  }

  public int hashCode() {
    return value;
  }

  public String toString() {
    return getClass().getName() + "[r=" + getRed() + ",g=" + getGreen() + ",b=" + getBlue() + "]";
  }
}
