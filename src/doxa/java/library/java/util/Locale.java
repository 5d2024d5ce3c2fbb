package java.util;

import doxa.lang.Model;
import java.io.Serializable;

/** Numbers and letter case are there only for the English ones. */
public final class Locale implements Serializable {
  public static final Locale ROOT = new Locale("");
  public static final Locale ENGLISH = new Locale("en");
  public static final Locale US = new Locale("en", "US");
  public static final Locale UK = new Locale("en", "GB");

  private final String language;
  private final String country;

  public Locale(String language) {
    this(language, "");
  }

  public Locale(String language, String country) {
    this.language = language.toLowerCase();
    this.country = country.toUpperCase();
  }

  public static Locale getDefault() {
    return US;
  }

  public static void setDefault(Locale locale) {
    requireEnglish(Objects.requireNonNull(locale));
  }

  /** For doxa's own classes. Null stands for no locale, which formats as ROOT does. */
  public static void requireEnglish(Locale locale) {
    if (locale != null && !List.of("", "en", "en_US", "en_GB").contains(locale.toString())) {
      throw Model.unsupported("the locale " + locale);
    }
  }

  public String getLanguage() {
    return language;
  }

  public String getCountry() {
    return country;
  }

  public boolean equals(Object other) {
    return other instanceof Locale && toString().equals(other.toString());
  }

  public String toString() {
    return country.isEmpty() ? language : language + "_" + country;
  }
}
