package cartago;

import doxa.cartago.Reflected;
import doxa.jason.Platform;
import doxa.lang.Model;
import java.util.List;

public abstract class Artifact extends Reflected {
  @OPERATION
  void observeProperty(String name, OpFeedbackParam<ArtifactObsProperty> copy) {
    if (!hasObsProperty(name)) {
      failed("Property not found " + name);
    }
    copy.set(getObsProperty(name).getUserCopy());
  }

  protected ArtifactId getId() {
    return kernel$ == null ? null : kernel$.id;
  }

  protected AgentId getCreatorId() {
    return getId().getCreatorId();
  }

  protected AgentId getCurrentOpAgentId() {
    return kernel$.agent();
  }

  public String getOpUserName() {
    return getCurrentOpAgentId().getAgentName();
  }

  protected ObsProperty defineObsProperty(String name, Object... values) {
    if (kernel$ == null || values == null) {
      throw new IllegalArgumentException("invalid observable property: " + name);
    }
    ObsProperty property = new ObsProperty(kernel$.properties, name, values);
    kernel$.properties.add(property);
    return property;
  }

  protected ObsProperty getObsProperty(String name) {
    return kernel$.properties.find(name);
  }

  protected ObsProperty getObsPropertyByTemplate(String name, Object... template) {
    return kernel$.properties.find(name, template);
  }

  protected boolean hasObsProperty(String name) {
    return kernel$.properties.find(name) != null;
  }

  protected boolean hasObsPropertyByTemplate(String name, Object... template) {
    return kernel$.properties.find(name, template) != null;
  }

  protected void updateObsProperty(String name, Object... values) {
    getObsProperty(name).updateValues(values);
  }

  protected void removeObsProperty(String name) {
    kernel$.properties.remove(name, null);
  }

  protected void removeObsPropertyByTemplate(String name, Object... template) {
    kernel$.properties.remove(name, template);
  }

  protected void commit() {
    kernel$.commit();
  }

  protected void signal(String name, Object... contents) {
    kernel$.publish(null, new Tuple(name, contents));
  }

  protected void signal(AgentId target, String name, Object... contents) {
    kernel$.publish(target, new Tuple(name, contents));
  }

  protected void failed(String message) {
    kernel$.fail(message, null);
  }

  protected void failed(String message, String reason, Object... contents) {
    kernel$.fail(message, new Tuple(reason, contents));
  }

  protected void await(String guard, Object... arguments) {
    kernel$.awaitGuard(guard, arguments);
  }

  protected void await(IBlockingCmd command) {
    try {
      kernel$.outside(() -> command.exec());
    } catch (RuntimeException thrown) {
      throw new IllegalArgumentException("Exception in await", thrown);
    }
  }

  protected void await_time(long milliseconds) {
    kernel$.outside(() -> sleep(milliseconds));
  }

  /** The artifact stays locked. */
  protected void delay(long milliseconds) {
    sleep(milliseconds);
  }

  private static void sleep(long milliseconds) {
    if (milliseconds < 0) {
      throw Model.unsupported("waiting for a negative time in an operation");
    }
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException interrupted) {
      throw Model.unsupported("interrupting an operation");
    }
  }

  protected void execInternalOp(String name, Object... arguments) {
    kernel$.startInternal(name, arguments);
  }

  protected boolean isLinked(String port) {
    return !kernel$.linkedTo(port).isEmpty();
  }

  protected void execLinkedOp(String port, String name, Object... arguments)
      throws OperationException {
    if (!isLinked(port)) {
      throw new OperationException(hasPort$(port) ? "No artifact linked." : "Wrong out port name.");
    }
    if (!kernel$.callLinked(kernel$.linkedTo(port), name, arguments)) {
      throw new OperationException("op failed.");
    }
  }

  protected void execLinkedOp(ArtifactId target, String name, Object... arguments)
      throws OperationException {
    if (target == null || !kernel$.callLinked(List.of(target), name, arguments)) {
      throw new OperationException("execLinkedOp failed cartago.OperationException: op failed.");
    }
  }

  protected ArtifactId makeArtifact(String name, String type, ArtifactConfig config)
      throws OperationException {
    try {
      AgentId agent = getCurrentOpAgentId();
      return kernel$.workspace.make(agent, name, type, config.getValues());
    } catch (Exception thrown) {
      throw new OperationException("makeArtifact failed: " + name + " " + type);
    }
  }

  protected ArtifactId lookupArtifact(String name) throws OperationException {
    try {
      getCurrentOpAgentId();
      return kernel$.workspace.lookUp(name);
    } catch (Exception thrown) {
      throw new OperationException("lookupArtifact failed: " + name);
    }
  }

  protected void dispose(ArtifactId artifact) throws OperationException {
    try {
      getCurrentOpAgentId();
      kernel$.workspace.dispose(artifact);
    } catch (Exception thrown) {
      throw new OperationException("disposeArtifact failed: " + artifact);
    }
  }

  protected void dispose() {}

  @Override
  public final void dispose$() {
    try {
      dispose();
    } catch (RuntimeException thrown) {
      Model.warn(Platform.EXCEPTION, "disposing of " + getId() + " throws " + thrown, thrown);
    }
  }

  protected void log(String message) {
    System.out.println("[" + getId().getName() + "] " + message);
  }

  public void beginExtSession() {
    kernel$.beginVisit();
  }

  public void endExtSession() {
    kernel$.commit();
    kernel$.endVisit();
  }

  public void endExtSessionWithFailure() {
    kernel$.properties.rollBack();
    kernel$.endVisit();
  }
}
