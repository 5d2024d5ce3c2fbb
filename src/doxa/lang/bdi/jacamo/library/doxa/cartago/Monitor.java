package doxa.cartago;

import doxa.lang.Monitors;
import doxa.lang.Threads;
import doxa.lang.Untraced;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * An artifact's lock, which is fair, with the one condition on which its guards wait. Those that
 * are signalled get the lock in the order in which they began to wait. Any other thread comes when
 * it likes, so it is behind those that had been signalled when it set out, and may be before or
 * behind all others. It is therefore listed only if it has somebody to be behind.
 *
 * <p>It also takes its own monitor, which tells the scheduler that operations do not race.
 */
@Untraced
final class Monitor {
  static final class Turn {
    private boolean isSignalled;

    /** While it waits for a signal, or has yet to look again after one. */
    private BooleanSupplier guard;
  }

  private boolean isHeld;
  private int unlisted;

  // These are null in place of empty.
  private List<Turn> line;
  private List<Turn> waiting;

  private static List<Turn> with(List<Turn> turns, Turn more) {
    List<Turn> all = turns == null ? new ArrayList<Turn>() : turns;
    all.add(more);
    return all;
  }

  /** A thread sets out for the lock. */
  Turn approach() {
    Turn turn = new Turn();
    if (line == null) {
      unlisted++;
    } else {
      line = with(line, turn);
    }
    return turn;
  }

  void enter(Turn turn) {
    Threads.await(() -> !isHeld && isDue(turn));
    Monitors.enter(this);
    withdraw(turn);
    isHeld = true;
  }

  private boolean isDue(Turn turn) {
    if (waiting != null && waiting.contains(turn)) {
      return false;
    }
    return line == null || line.indexOf(turn) <= 0;
  }

  /** The line starts with one that is signalled. */
  void withdraw(Turn turn) {
    if (line == null || !line.remove(turn)) {
      unlisted--;
      return;
    }
    while (!line.isEmpty() && !line.get(0).isSignalled) {
      line.remove(0);
      unlisted++;
    }
    line = line.isEmpty() ? null : line;
  }

  /** One that nobody can overtake looks at its guard at once, which saves a step if it is false. */
  void leave() {
    while (line != null && unlisted == 0 && line.get(0).guard != null) {
      Turn next = line.get(0);
      try {
        if (next.guard.getAsBoolean()) {
          next.guard = null;
          break;
        }
      } catch (RuntimeException forItsOwnThread) {
        break;
      }
      withdraw(next);
      next.isSignalled = false;
      waiting = with(waiting, next);
    }
    isHeld = false;
    Monitors.exit(this);
  }

  boolean hasWaiters() {
    return waiting != null;
  }

  void signalAll() {
    for (int i = 0; waiting != null && i < waiting.size(); i++) {
      waiting.get(i).isSignalled = true;
      line = with(line, waiting.get(i));
    }
    waiting = null;
  }

  /** Gives up the lock until the guard, which is false now, is found true after a signal. */
  void await(BooleanSupplier guard) {
    Turn turn = new Turn();
    turn.guard = guard;
    do {
      turn.isSignalled = false;
      waiting = with(waiting, turn);
      leave();
      enter(turn);
    } while (turn.guard != null && !guard.getAsBoolean());
  }
}
