// A circumstance as one term. Objects refer to each other by their places in three tables, of
// intentions, of forks, and of the intended means that are shared. A reference to an intention that
// nothing can reach any more becomes known::none.

#include <algorithm>
#include <array>
#include <unordered_map>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/circumstance.hpp"

namespace doxa::bdi::agentspeak {
namespace {

enum Field : std::size_t {
  Events,
  SuspendedEvents,
  Running,
  Acting,
  Held,
  Listeners,
  Tasks,
  Feedback,
  Timers,
  Registers,
  Intentions,
  SharedMeans,
  Forks,
  Requests,  ///< Only if there are any.
};

class Packer : private Forms {
 public:
  Packer(const Forms& forms, const Circumstance& circumstance)
      : Forms(forms), c_(circumstance), intentions_(circumstance.live_intentions()) {
    const auto is_copy = [](const Intention* each) {
      return each->fork != nullptr || each->owner != nullptr;
    };
    if (std::ranges::any_of(intentions_, is_copy)) {
      find_shared_means();
    }
  }

  Term all() {
    const auto references = [&](const std::vector<Intention*>& queue) {
      return tuple_of(queue, [&](const Intention* each) { return reference(each); });
    };
    const auto events = [&](const std::vector<Event*>& queue) {
      return tuple_of(queue, [&](const Event* each) { return event(each); });
    };
    const auto errands = [&](const std::vector<Errand>& queue) {
      return tuple_of(queue, [&](const Errand& each) {
        return terms.tuple({count(static_cast<std::size_t>(each.kind)), reference(each.intention),
                            each.subject, terms.number(each.left)});
      });
    };
    const auto held = [&](const Pending& each) {
      return terms.tuple({reference(each.intention), each.key, each.replies});
    };
    const auto branching = [&](const Fork* each) {
      const auto is_live = [&](Intention* branch) { return branch->is_in(intentions_); };
      return terms.tuple({Terms::boolean(each->needs_all), terms.number(each->unfinished),
                          references(filtered(each->branches, is_live))});
    };
    std::vector<Term> fields = {
        events(c_.events),
        events(c_.suspended_events),
        references(c_.running),
        references(c_.acting),
        tuple_of(c_.pending, held),
        errands(c_.listeners),
        errands(c_.tasks),
        errands(c_.feedback),
        errands(c_.timers),
        terms.tuple({event(c_.atomic_event), reference(c_.atomic),
                     Terms::boolean(c_.atomic_is_waiting), event(c_.selected_event),
                     reference(c_.selected), Terms::boolean(c_.checks_conditions),
                     count(c_.intentions_made)}),
        tuple_of(intentions_, [&](const Intention* each) { return intention(*each); }),
        tuple_of(shared_, [&](const IntendedMeans* each) { return means(*each); }),
        tuple_of(forks_, branching)};
    if (!c_.requests.empty()) {
      fields.push_back(errands(c_.requests));
    }
    return terms.tuple(fields);
  }

 private:
  template <typename Range, typename Pack>
  Term tuple_of(const Range& items, const Pack& pack_one) {
    return items.empty() ? Term{known::tuple} : terms.tuple(transformed(items, pack_one));
  }

  void find_shared_means() {
    std::unordered_map<const IntendedMeans*, int> uses;
    for (const Intention* each : intentions_) {
      for (IntendedMeans* used : each->stack) {
        if (++uses[used] == 2) {
          places_[used] = shared_.size();
          shared_.push_back(used);
        }
      }
    }
  }

  Term reference(const Intention* intention) const {
    return intention != nullptr && intention->is_in(intentions_) ? count(intention->place)
                                                                 : Term{known::none};
  }

  Term fork(Fork* each) {
    if (each == nullptr) {
      return known::none;
    }
    if (!contains(forks_, each)) {
      forks_.push_back(each);
    }
    return count(static_cast<std::size_t>(std::ranges::find(forks_, each) - forks_.begin()));
  }

  Term request(const Request& each) const {
    return each.handles == known::tuple
               ? each.trigger
               : terms.tuple({each.trigger, each.handles, count(each.between)});
  }

  Term means(const IntendedMeans& each) {
    const Term forks = tuple_of(each.forks, [&](Fork* inner) { return fork(inner); });
    return terms.tuple({request(each), each.plan, each.deeds, each.unifier.pack(terms),
                        each.first_values, each.scope, terms.tuple(each.loops), forks,
                        Terms::boolean(each.is_atomic), Terms::boolean(each.is_thinned)});
  }

  Term event(const Event* each) {
    if (each == nullptr) {
      return known::none;
    }
    return terms.tuple({request(*each), reference(each->intention), each->site,
                        each->option == nullptr ? Term{known::none} : means(*each->option),
                        count(static_cast<std::size_t>(each->order)), count(each->number)});
  }

  /// The stack is a list with the top first, so that states share its lower part.
  Term intention(const Intention& each) {
    Term stack = known::nil;
    for (const IntendedMeans* level : each.stack) {
      const auto shared = places_.find(level);
      stack = terms.cons(shared == places_.end() ? means(*level) : count(shared->second), stack);
    }
    const std::array fields = {stack,
                               each.number,
                               Terms::boolean(each.is_suspended),
                               each.reason,
                               count(each.interests),
                               count(each.conditions),
                               fork(each.fork),
                               count(each.fork_point),
                               reference(each.owner),
                               each.workspace};
    return terms.tuple(
        std::span(fields).first(fields.size() - (each.workspace == known::none ? 1 : 0)));
  }

  const Circumstance& c_;
  std::vector<Intention*> intentions_;
  std::vector<IntendedMeans*> shared_;
  std::unordered_map<const IntendedMeans*, std::size_t> places_;  ///< Among those.
  std::vector<Fork*> forks_;
};

class Unpacker : private Forms {
 public:
  Unpacker(const Forms& forms, Term packed) : Forms(forms), packed_(packed) {}

  Circumstance all() {
    intentions_ = each_of(Intentions, [&](Term /*each*/) { return c_.keep(Intention()); });
    forks_ = each_of(Forks, [&](Term each) {
      const Term unfinished = part(each, 1);
      const int sign = terms.is_number(unfinished) && terms.value(unfinished) < 0 ? -1 : 0;
      return c_.keep(Fork{part(each, 0) == known::yes, sign + static_cast<int>(natural(unfinished)),
                          references(part(each, 2))});
    });
    shared_ = each_of(SharedMeans, [&](Term each) { return means(each); });
    for (std::size_t i = 0; i < intentions_.size(); ++i) {
      *intentions_[i] = intention(part(part(packed_, Intentions), i));
    }
    const auto one_event = [&](Term each) { return required(event(each)); };
    const auto errands = [&](Field field) {
      return each_of(field, [&](Term each) {
        const Term left = part(each, 3);
        return Errand{static_cast<Errand::Kind>(natural(part(each, 0))),
                      at(intentions_, part(each, 1)), part(each, 2),
                      terms.is_number(left) ? terms.value(left) : 0};
      });
    };
    c_.events = each_of(Events, one_event);
    c_.suspended_events = each_of(SuspendedEvents, one_event);
    c_.running = references(part(packed_, Running));
    c_.acting = references(part(packed_, Acting));
    c_.pending = each_of(Held, [&](Term each) {
      return Pending{required(at(intentions_, part(each, 0))), part(each, 1), part(each, 2)};
    });
    c_.listeners = errands(Listeners);
    c_.tasks = errands(Tasks);
    c_.feedback = errands(Feedback);
    c_.timers = errands(Timers);
    c_.requests = errands(Requests);
    const Term registers = part(packed_, Registers);
    c_.atomic_event = event(part(registers, 0));
    is_whole = is_whole && (c_.atomic_event == nullptr || c_.atomic_event->intention != nullptr);
    c_.atomic = at(intentions_, part(registers, 1));
    c_.atomic_is_waiting = part(registers, 2) == known::yes;
    c_.selected_event = event(part(registers, 3));
    c_.selected = at(intentions_, part(registers, 4));
    c_.checks_conditions = part(registers, 5) == known::yes;
    c_.intentions_made = natural(part(registers, 6));
    return std::move(c_);
  }

  bool is_whole = true;  ///< Every reference that must lead somewhere does.

 private:
  template <typename Unpack>
  std::vector<std::invoke_result_t<Unpack, Term>> each_of(Field field, const Unpack& unpack_one) {
    return transformed(terms.arguments(part(packed_, field)), unpack_one);
  }

  template <typename T>
  T* at(const std::vector<T*>& table, Term place) const {
    return terms.is_number(place) && natural(place) < table.size() ? table[natural(place)]
                                                                   : nullptr;
  }

  template <typename T>
  T* required(T* object) {
    is_whole = is_whole && object != nullptr;
    return object;
  }

  std::vector<Intention*> references(Term places) {
    return transformed(terms.arguments(places),
                       [&](Term place) { return required(at(intentions_, place)); });
  }

  Request request(Term each) const {
    return terms.is(each, known::tuple, 3)
               ? Request{part(each, 0), part(each, 1), natural(part(each, 2))}
               : Request{each};
  }

  IntendedMeans* means(Term each) {
    return c_.keep(IntendedMeans{
        request(part(each, 0)), part(each, 1), part(each, 2), Unifier::unpack(terms, part(each, 3)),
        part(each, 4), part(each, 5), parts(part(each, 6)),
        transformed(terms.arguments(part(each, 7)),
                    [&](Term place) { return required(at(forks_, place)); }),
        part(each, 8) == known::yes, part(each, 9) == known::yes});
  }

  Event* event(Term each) {
    if (each == known::none) {
      return nullptr;
    }
    return c_.keep(Event{request(part(each, 0)), at(intentions_, part(each, 1)), part(each, 2),
                         part(each, 3) == known::none ? nullptr : means(part(each, 3)),
                         static_cast<Event::Order>(natural(part(each, 4))),
                         natural(part(each, 5))});
  }

  Intention intention(Term each) {
    std::vector<IntendedMeans*> stack = transformed(terms.elements(part(each, 0)), [&](Term level) {
      return terms.is_number(level) ? required(at(shared_, level)) : means(level);
    });
    std::ranges::reverse(stack);
    return {std::move(stack),
            part(each, 1),
            part(each, 2) == known::yes,
            part(each, 3),
            natural(part(each, 4)),
            natural(part(each, 5)),
            at(forks_, part(each, 6)),
            natural(part(each, 7)),
            at(intentions_, part(each, 8)),
            part(each, 9)};
  }

  Term packed_;
  Circumstance c_;
  std::vector<Intention*> intentions_;
  std::vector<IntendedMeans*> shared_;
  std::vector<Fork*> forks_;
};

}  // namespace

Circumstance Circumstance::unpack(const Forms& forms, Term packed) {
  return Unpacker(forms, packed).all();
}

bool Circumstance::is_packed(const Forms& forms, Term term) {
  Unpacker unpacker(forms, term);
  unpacker.all();
  return (forms.terms.is(term, known::tuple, Requests) ||
          forms.terms.is(term, known::tuple, Requests + 1)) &&
         unpacker.is_whole;
}

Term Circumstance::pack(const Forms& forms) const {
  return Packer(forms, *this).all();
}

}  // namespace doxa::bdi::agentspeak
