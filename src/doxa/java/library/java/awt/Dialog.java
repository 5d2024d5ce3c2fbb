package java.awt;

import doxa.lang.Model;
import doxa.window.Unknown;

public class Dialog extends Window {
  private boolean isModal;

  /** Of an owner, a title and a modality, only the last matters. */
  public Dialog(Object... settings) {
    super(null);
    Object last = settings.length < 2 ? null : settings[settings.length - 1];
    isModal = last instanceof Unknown || Boolean.TRUE.equals(last);
  }

  public void setModal(boolean isModal) {
    this.isModal = isModal;
  }

  public void setModalityType(Object type) {
    isModal = true;
  }

  public void setVisible(boolean isVisible) {
    if (isVisible && isModal) {
      throw Model.unsupported("a modal dialog");
    }
    super.setVisible(isVisible);
  }
}
