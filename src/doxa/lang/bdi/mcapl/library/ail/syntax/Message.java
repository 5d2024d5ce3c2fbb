package ail.syntax;

public class Message implements Comparable<Message> {
  private int force;
  private String from;
  private String to;
  private Term content;
  private String thread = "thid";

  public Message() {}

  public Message(int ilf, String sender, String receiver, Term term) {
    force = ilf;
    from = sender;
    to = receiver;
    content = term;
  }

  public Message(int ilf, String sender, String receiver, Term term, String threadId) {
    this(ilf, sender, receiver, term);
    thread = threadId;
  }

  public int getIlForce() {
    return force;
  }

  public String getSender() {
    return from;
  }

  public void setSender(String sender) {
    from = sender;
  }

  public String getReceiver() {
    return to;
  }

  public void setReceiver(String receiver) {
    to = receiver;
  }

  public Term getPropCont() {
    return content;
  }

  public void setPropCont(Term term) {
    content = term;
  }

  public StringTerm getMsgId() {
    return new StringTermImpl("mid");
  }

  public StringTerm getThreadId() {
    return new StringTermImpl(thread);
  }

  public Predicate toTerm() {
    Predicate term = new Predicate("message");
    term.addTerm(getMsgId());
    term.addTerm(getThreadId());
    term.addTerm(new Predicate(from));
    term.addTerm(new Predicate(to));
    term.addTerm(new Predicate(String.valueOf(force)));
    term.addTerm(content);
    return term;
  }

  /** Orders messages as the text of their terms does, and is quicker to make. */
  protected String sortKey() {
    return thread + "\"," + from + "," + to + "," + force + "," + content + ")";
  }

  @Override
  public int compareTo(Message other) {
    return sortKey().compareTo(other.sortKey());
  }

  @Override
  public Message clone() {
    return new Message(force, from, to, (Term) content.clone(), thread);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Message
        && content.equals(((Message) other).content)
        && compareTo((Message) other) == 0;
  }

  @Override
  public int hashCode() {
    return toTerm().hashCode();
  }

  @Override
  public String toString() {
    return "<\"mid\"," + getThreadId() + "," + from + "," + force + "," + to + "," + content + ">";
  }
}
