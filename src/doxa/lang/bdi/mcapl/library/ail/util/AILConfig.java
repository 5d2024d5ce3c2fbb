package ail.util;

import java.util.Properties;

/** The keys of the .ail file. */
public class AILConfig extends Properties {
  public AILConfig() {}
}
