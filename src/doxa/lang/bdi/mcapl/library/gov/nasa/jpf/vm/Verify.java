package gov.nasa.jpf.vm;

import doxa.lang.Model;

/** Java PathFinder's choices, which have no probabilities. */
public class Verify {
  public static boolean getBoolean() {
    return Model.choose(2) == 1;
  }

  public static int getInt(int least, int most) {
    return least + Model.choose(most - least + 1);
  }

  public static int random(int most) {
    return getInt(0, most);
  }

  public static boolean randomBool() {
    return getBoolean();
  }
}
