package cartago;

import doxa.cartago.PropertyValues;

public class ArtifactObsProperty extends PropertyValues {
  ArtifactObsProperty(ObsProperty original) {
    super(original.getName(), original.getValues().clone());
    annotations = original.cloneAnnots();
  }
}
