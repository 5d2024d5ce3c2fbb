#include "doxa/lang/bdi/agentspeak/agent.hpp"

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/plan_library.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::size_t max_moves_in_step = 100'000;

class JasonAgent final : public Agent {
 public:
  JasonAgent(std::shared_ptr<const Program> program, std::vector<Term> beliefs,
             std::vector<Term> goals)
      : program_(std::move(program)), beliefs_(std::move(beliefs)), goals_(std::move(goals)) {
    beliefs_.insert(beliefs_.end(), program_->beliefs.begin(), program_->beliefs.end());
    goals_.insert(goals_.begin(), program_->goals.begin(), program_->goals.end());
  }

  Traits traits() const override { return {.queues_mail = true}; }

  Term initial(const Context& context) const override {
    Choices choices;
    const Term local =
        Cycle(*program_, Mind().pack(context.terms), context, choices).start(beliefs_, goals_);
    if (choices.advance()) {
      throw Fault::error("doxa does not support a random number in an initial belief or goal", {},
                         "draw it in a plan");
    }
    return local;
  }

  bool senses(Term local, const Context& context) const override {
    return !Mind::unpack(Forms(context.terms), local).acts_next;
  }

  std::vector<Move> step(Term local, const Input& input, const Context& context) const override {
    return every_move(local, context, [&](Cycle& cycle) { return cycle.step(input); });
  }

  std::vector<Move> resume(Term local, Term result, const Context& context) const override {
    return every_move(local, context, [&](Cycle& cycle) { return cycle.resume(result); });
  }

  bool satisfies(Term local, Modality modality, Term pattern,
                 const Context& context) const override {
    const Forms forms(context.terms);
    const Mind mind = Mind::unpack(forms, local);
    if (modality == Modality::Believes) {
      return Inquiry(*program_, mind, context).holds(pattern);
    }
    return std::ranges::any_of(modality == Modality::IntendsToDo
                                   ? planned_actions(forms, mind)
                                   : mind.goals(forms, modality == Modality::HasGoal),
                               [&](Term held) { return unifiable(context.terms, pattern, held); });
  }

  std::vector<Fact> describe(Term local, const Context& context) const override {
    const Forms forms(context.terms);
    const Mind mind = Mind::unpack(forms, local);
    const auto shown = [&](Term literal) {
      std::vector<Term> annotations = forms.annotations(literal);
      if (annotations.size() == 1) {
        std::erase(annotations, forms.make("source", {forms.make("self")}));
      }
      return forms.text(forms.with_annotations(literal, annotations));
    };
    std::vector<Fact> facts;
    facts.reserve(mind.beliefs.size());
    for (const Term belief : mind.beliefs) {
      facts.push_back({{}, "belief", shown(belief)});
    }
    for (const Term goal : mind.goals(forms, true)) {
      const Fact fact{{}, "goal", shown(goal)};
      if (std::ranges::count(facts, fact) == 0) {
        facts.push_back(fact);
      }
    }
    return facts;
  }

  bool is_state(Term local, const Context& context) const override {
    return Mind::is_packed(Forms(context.terms), local);
  }

  std::string explain_growth(Term local, const Context& context) const override {
    constexpr std::size_t suspicious = 20;
    const Mind mind = Mind::unpack(Forms(context.terms), local);
    const std::vector<Intention> all = mind.intentions();
    for (const Intention& intention : all) {
      if (intention.height >= suspicious) {
        return fmt::format("has an intention of {} frames", intention.height);
      }
    }
    if (all.size() >= suspicious) {
      return fmt::format("has {} intentions and events at once", all.size());
    }
    return mind.beliefs.size() >= beliefs_.size() + 5 * suspicious
               ? fmt::format("has {} beliefs", mind.beliefs.size())
               : "";
  }

  PlanLibrary plans(const Context& context) const override {
    return plan_library_of(*program_, goals_, context.terms);
  }

  std::vector<Mention> mentions() const override { return program_->mentions; }

 private:
  std::vector<Move> every_move(Term local, const Context& context,
                               const std::function<Move(Cycle&)>& run) const {
    std::vector<Move> moves;
    Choices choices;
    do {
      if (moves.size() == max_moves_in_step) {
        throw Fault::cutoff(fmt::format("a step of {} can go more than {} ways",
                                        context.terms.characters(context.self), max_moves_in_step));
      }
      Cycle cycle(*program_, local, context, choices);
      moves.push_back(run(cycle));
    } while (choices.advance());
    return moves;
  }

  /// PSL numbers these two as MCAPL does.
  static Term force_number(const Forms& forms, Term force) {
    if (forms.name(force) == "tell" || forms.name(force) == "achieve") {
      return forms.terms.number(forms.name(force) == "tell" ? 1 : 3);
    }
    return force;
  }

  /// The actions among the deeds that remain, and send(Receiver, Force, Content) for each message.
  static std::vector<Term> planned_actions(const Forms& forms, const Mind& mind) {
    std::vector<Term> actions;
    for (const Intention& intention : mind.intentions()) {
      for (const Frame& frame : intention.all_frames(forms.terms)) {
        for (const Term deed : forms.terms.elements(frame.deeds)) {
          const Term operand = forms.part(deed, 1);
          if (forms.sign(deed) == "action") {
            actions.push_back(operand);
          } else if (forms.name(operand) == ".send") {
            for (const Term receiver : forms.one_or_many(forms.part(operand, 0))) {
              const Term force = force_number(forms, forms.part(operand, 1));
              actions.push_back(forms.make("send", {receiver, force, forms.part(operand, 2)}));
            }
          }
        }
      }
    }
    return actions;
  }

  std::shared_ptr<const Program> program_;
  std::vector<Term> beliefs_;
  std::vector<Term> goals_;
};

}  // namespace

std::shared_ptr<const Agent> make_agent(std::shared_ptr<const Program> program,
                                        const std::vector<Term>& beliefs,
                                        const std::vector<Term>& goals) {
  return std::make_shared<JasonAgent>(std::move(program), beliefs, goals);
}

}  // namespace doxa::bdi::agentspeak
