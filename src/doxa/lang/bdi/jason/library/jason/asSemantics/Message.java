package jason.asSemantics;

import doxa.lang.Model;
import java.io.Serializable;

public class Message implements Serializable {
  private static final String THREAD_PREFIX = "samid";

  private String force;
  private String sender;
  private String receiver;
  private Object content;
  private String id;
  private String inReplyTo;

  public Message() {}

  public Message(String force, String sender, String receiver, Object content) {
    this(force, sender, receiver, content, null);
  }

  public Message(String force, String sender, String receiver, Object content, String id) {
    this.force = force;
    this.sender = sender;
    this.receiver = receiver;
    this.content = content;
    this.id = id;
  }

  public Message(Message other) {
    this(other.force, other.sender, other.receiver, other.content, other.id);
    inReplyTo = other.inReplyTo;
  }

  /** What ties a question that an intention waits on to its answers, or null. */
  public String thread() {
    String own = isAsk() ? id : inReplyTo;
    return own != null && own.startsWith(THREAD_PREFIX) ? own : null;
  }

  public String getIlForce() {
    return force;
  }

  public void setIlForce(String chosen) {
    force = chosen;
  }

  public boolean isAsk() {
    return force.startsWith("ask");
  }

  public boolean isTell() {
    return force.startsWith("tell");
  }

  public boolean isUnTell() {
    return force.startsWith("untell");
  }

  public boolean isReplyToSyncAsk() {
    return inReplyTo != null && inReplyTo.startsWith(THREAD_PREFIX);
  }

  public Object getPropCont() {
    return content;
  }

  public void setPropCont(Object chosen) {
    content = chosen;
  }

  public String getSender() {
    return sender;
  }

  public void setSender(String name) {
    sender = name;
  }

  public String getReceiver() {
    return receiver;
  }

  public void setReceiver(String name) {
    receiver = name;
  }

  public String getMsgId() {
    if (id == null) {
      throw Model.unsupported("the number of a message, which Jason counts over all agents");
    }
    return id;
  }

  public void setMsgId(String chosen) {
    id = chosen;
  }

  public String getInReplyTo() {
    return inReplyTo;
  }

  public void setInReplyTo(String question) {
    inReplyTo = question;
  }

  @Override
  public Message clone() {
    return new Message(this);
  }

  @Override
  public String toString() {
    String reply = inReplyTo == null ? "" : "->" + inReplyTo;
    String parts = String.join(",", sender, force, receiver, String.valueOf(content));
    return "<" + (id == null ? "mid1" : id) + reply + "," + parts + ">";
  }
}
