package jason.runtime;

import doxa.jason.Services;

public final class RuntimeServicesFactory {
  private RuntimeServicesFactory() {}

  public static RuntimeServices get() {
    return new Services();
  }
}
