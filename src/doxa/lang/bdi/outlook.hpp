// What a language may tell of its programs, so that systems of them can be reduced: see
// docs/adding-a-language.md. All of it may claim too much. A language that tells nothing is taken
// to do anything.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

struct Context;

/// What the text of a program or an environment holds. Variables stand for anything.
struct Wording {
  struct Message {
    Term force = no_term;
    Term content = no_term;
  };

  std::vector<Term> terms;  ///< Between them they have every name that the text spells.
  std::vector<Message> messages;
  bool makes_code = false;     ///< Rules or plans are among its data.
  bool makes_strings = false;  ///< So are strings, other than for printing.
  bool stops_agents = false;
};

/// Whom and what an agent may yet affect.
struct Contacts {
  std::vector<Term> receivers;  ///< Agents and groups that it names. A variable stands for all.
  std::vector<Term> actions;    ///< Recorded ones too. Their variables stand for anything.
  bool writes_to_held = false;  ///< It sends to names that it holds as data.
  bool passes_on = false;       ///< What it holds can go into a message or an action.
  bool makes_names = false;     ///< It can come by a name that nobody has given it.
  bool notifies = false;

  static Contacts unlimited(Terms& terms) {
    return {{terms.variable(0)}, {terms.variable(0)}, true, true, true, true};
  }
};

/// What the formulas ask of the agents.
struct Watched {
  std::vector<Term> beliefs;
  std::vector<Term> goals;
  bool timers = false;  ///< Agent::neglects_timer().

  auto operator<=>(const Watched&) const = default;
};

/// What the future of one program's agents can hold. Its members are pure, as an Agent's are.
class Outlook {
 public:
  struct Traits {
    /// If it is woken with no new input, it falls asleep again unchanged.
    bool sleeps_soundly = false;
    /// It treats the names of agents alike, but where it tells Terms::watch(). A local state in
    /// which they have been swapped is one again after rearranged().
    bool can_be_renamed = false;
    bool counts_senders = false;  ///< Otherwise only_counts_sender() is never true.
  };

  virtual ~Outlook() = default;

  virtual Traits traits() const { return {}; }
  /// From this local state on, whatever comes; from any, if it is no_term.
  virtual Contacts contacts(Term local, const Context& context) const = 0;
  /// The same for as long as no letter, notice or percept reaches it. Nothing if it cannot tell.
  virtual std::optional<Contacts> unprompted(Term /*local*/, const Context& /*context*/) const {
    return std::nullopt;
  }
  /// Without what no later step and no formula reads.
  virtual Term forget(Term local, const Watched& /*watched*/, const Context& /*context*/) const {
    return local;
  }
  /// The same for a packed letter that it has yet to read.
  virtual Term forget_in_mail(Term letter, const Watched& /*watched*/,
                              const Context& /*context*/) const {
    return letter;
  }
  /// Whether it can tell no more of this packed letter's sender than that it differs from others.
  virtual bool only_counts_sender(Term /*letter*/, const Watched& /*watched*/,
                                  const Context& /*context*/) const {
    return false;
  }
  /// With its sets in order again. Annotations already are.
  virtual Term rearranged(Term local, const Context& /*context*/) const { return local; }
};

/// The outlook of a program whose contacts never change.
class FixedOutlook final : public Outlook {
 public:
  explicit FixedOutlook(Contacts contacts) : contacts_(std::move(contacts)) {}

  Contacts contacts(Term /*local*/, const Context& /*context*/) const override { return contacts_; }

 private:
  Contacts contacts_;
};

/// What an environment may do on some occasion. Its world is taken for a set of facts, of which
/// these are patterns: a variable stands for all of it.
struct FactAccess {
  enum class Occasion {
    Perceive,  ///< For `context.self`, as are the next two.
    Act,       ///< The subject is the action.
    Carry,
    Turn,      ///< While some agent is awake.
    IdleTurn,  ///< What a turn adds while none is.
    Query,     ///< The subject is the pattern of an atom Fact().
  };

  bool can_happen = false;
  std::vector<Term> reads;
  std::vector<Term> writes;
  std::vector<Term> receivers;  ///< Of its own letters.
  bool refreshes = false;
  bool notifies = false;  ///< As in Contacts.
};

}  // namespace doxa::bdi
