package doxa.cartago;

import cartago.Artifact;

/** Has those of CArtAgO's own operations that doxa does not run, so that they end in unknown. */
final class Unmodelled extends Artifact {
  private static final String KEYS =
      " createWorkspace/2 createWorkspaceWithTopology/2 linkWorkspace/2 linkWorkspaces/3"
          + " linkRemoteWorkspace/2 linkRemoteWorkspace/3 mountWorkspace/3 addArtifactFactory/1"
          + " removeArtifactFactory/1 setWSPRuleEngine/1 addWSPRuleEngine/1 setSecurityManager/1"
          + " addRole/1 removeRole/1 getRoleList/1 addRolePolicy/3 removeRolePolicy/2"
          + " setDefaultRolePolicy/3 enableDebug/0 disableDebug/0 spawnNode/3 shutdownNode/0"
          + " crash/0 storeManual/2 getManualContent/2 consultManual/1 quitFromEnvironment/0"
          + " focus/2 focusWhenAvailable/2 use_moise_organisation/0 ";

  @Override
  public int parameters$(String key) {
    return KEYS.contains(" " + key + " ") ? 0 : super.parameters$(key);
  }

  @Override
  public void operate$(String key, Object[] arguments) throws Exception {
    if (super.parameters$(key) < 0) {
      boolean isMoise = key.startsWith("use_moise");
      throw unsupported$(isMoise ? "a Moise organisation" : "CArtAgO's operation " + key);
    }
    super.operate$(key, arguments);
  }
}
