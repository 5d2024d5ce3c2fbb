package cartago;

public class AgentId {
  private final String name;
  private final WorkspaceId workspace;

  public AgentId(String name, WorkspaceId workspace) {
    this.name = name;
    this.workspace = workspace;
  }

  public String getAgentName() {
    return name;
  }

  public String getGlobalId() {
    return name;
  }

  public String getAgentRole() {
    return "";
  }

  public WorkspaceId getWorkspaceId() {
    return workspace;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof AgentId && name.equals(((AgentId) other).name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
