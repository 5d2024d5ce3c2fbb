// Leaves the windows out of the checked methods. An operation on a doubtful value could throw only
// because of the stand-in that it is given, so it is not done: its operands are evaluated, and its
// result is a stand-in too.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "doxa/java/compiler/relevance.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

class Pruner {
 public:
  Pruner(Linker& linker, Checker& checker)
      : linker_(linker), checker_(checker), relevance_(linker) {}

  std::vector<Method*> prune() {
    for (const Checker::InertCall& call : checker_.inert_calls) {
      find_override(call);
    }
    std::vector<Method*> changed;
    for (Method* method : linker_.methods()) {
      const std::size_t before = changes_;
      is_users_ = method->owner->is_users();
      visit(method->is_trap ? nullptr : method->body);
      if (changes_ != before) {
        changed.push_back(method);
      }
    }
    return changed;
  }

 private:
  using Callee = Relevance::Callee;
  using Terms = std::vector<Term*>;

  /// An inert call must not hide a user's method that it would really run.
  void find_override(const Checker::InertCall& call) {
    const auto overrides = [&](Method* method) {
      return method->owner->is_users() && method->parameters.size() == call.arguments &&
             !method->has(flag::is_static | flag::is_private);
    };
    for (Class* named : linker_.instantiated()) {
      if (named->is_users() && named != call.site && !call.name.starts_with("paint") &&
          linker_.types.is_subclass(named, call.site) &&
          std::ranges::any_of(linker_.types.overloads(named, call.name), overrides)) {
        hidden_[call.term] =
            fmt::format("a call of {}.{} through {}", named->name, call.name, call.site->name);
      }
    }
  }

  Term* make(Term term, const Term& at) {
    term.location = at.location;
    return checker_.keep(std::move(term));
  }

  Term* truth(bool value, const Term& at) {
    Term* term = make(stand_in(linker_.classes.primitive(Kind::Boolean), false), at);
    term->value = Value::of_bool(value);
    return term;
  }

  Term* helper(std::string_view name, Terms arguments, const Term& at) {
    Method* method =
        linker_.types.overloads(linker_.classes.require("doxa.window.Relevance"), name).at(0);
    return make({.form = Form::Call,
                 .type = method->result,
                 .parts = std::move(arguments),
                 .method = method},
                at);
  }

  void replace(Term& term, Terms operands, Term* value) {
    std::erase(operands, nullptr);
    operands.push_back(value);
    term.form = Form::Sequence;
    term.parts = std::move(operands);
    ++changes_;
  }

  void leave_out(Term& term, Terms operands) {
    const bool is_text = linker_.types.erasure(term.type) == linker_.classes.string;
    replace(term, std::move(operands), make(stand_in(term.type, is_text), term));
  }

  void stop(Term& term, const std::string& message) {
    term.parts.pop_back();
    replace(term, term.parts,
            make({.form = Form::Trap, .type = term.type, .text = to_utf16(message)}, term));
  }

  bool has_doubtful_part(const Term& term) const {
    return std::ranges::any_of(term.parts,
                               [&](const Term* part) { return relevance_.is_doubtful(part); });
  }

  /// What must still be evaluated of a field that is neither read nor written.
  Terms operands_of(const Term& access) {
    access.field->is_dropped = relevance_.is_dropped(access.field);
    // To touch a static field may initialise its class.
    return {access.parts[0] != nullptr ? access.parts[0]
                                       : make({.form = Form::Field,
                                               .type = access.type,
                                               .parts = {nullptr},
                                               .field = access.field},
                                              access)};
  }

  void visit(Term* term) {
    if (term == nullptr || !seen_.insert(term).second) {
      return;
    }
    if (term->form == Form::Assign) {
      // In a compound assignment, the target is also the term that reads it.
      term->parts[0] = make(*term->parts[0], *term->parts[0]);
      std::ranges::for_each(term->parts[0]->parts, [&](Term* part) { visit(part); });
      visit(term->parts[1]);
    } else if (term->form != Form::Call || relevance_.kind_of(term->method) != Callee::IsNeeded) {
      std::ranges::for_each(term->parts, [&](Term* part) { visit(part); });
    }
    rewrite(*term);
  }

  void rewrite(Term& term) {
    switch (term.form) {
      case Form::Unknown:
        if (const auto hidden = hidden_.find(&term); hidden != hidden_.end()) {
          stop(term, hidden->second);
        } else if (relevance_.is_needed(&term) &&
                   !linker_.classes.guards_itself(linker_.types.erasure(term.type))) {
          stop(term, fmt::format("a decision by {}", from_utf16(term.text)));
        }
        return;
      case Form::Field:
        if (relevance_.is_dropped(term.field) || has_doubtful_part(term)) {
          leave_out(term, operands_of(term));
        }
        return;
      case Form::Assign:
        if (const Term& target = *term.parts[0];
            target.form == Form::Field &&
            (relevance_.is_dropped(target.field) || has_doubtful_part(target))) {
          replace(term, operands_of(target), term.parts[1]);
        }
        return;
      case Form::Element:
      case Form::Length:
      case Form::Binary:
      case Form::Cast:
      case Form::InstanceOf:
      case Form::NullCheck:
      case Form::NewArray:
        if (has_doubtful_part(term)) {
          leave_out(term, term.parts);
        }
        return;
      case Form::Compare:
        return guard_comparison(term);
      case Form::Conditional:
        // Whether a thread sleeps decides where others can run, so both must be tried.
        if (relevance_.is_doubtful(term.parts[0]) && relevance_.guards_sleep(&term)) {
          Term* condition = make(*term.parts[0], term);
          replace(*condition, {term.parts[0]}, helper("either", {}, term));
          term.parts[0] = condition;
        }
        return;
      case Form::Call:
        return rewrite_call(term);
      default:
        return;
    }
  }

  void guard_comparison(Term& term) {
    if (is_users_ && relevance_.is_needed(&term) && relevance_.may_compare_unknown(term) &&
        linker_.classes.unknown != nullptr && linker_.classes.unknown->is_instantiated) {
      for (Term*& part : term.parts) {
        part = helper("known", {part}, term);
      }
      ++changes_;
    }
  }

  void rewrite_call(Term& term) {
    switch (relevance_.kind_of(term.method)) {
      case Callee::Acts:
        return ask_listener(term);
      case Callee::IsNeeded: {
        const Term* access = term.parts[0];
        while (access->form != Form::Field) {
          access = access->parts.back();  // Past its conversion to Object.
        }
        return replace(term, {}, truth(relevance_.is_needed(access->field), term));
      }
      case Callee::Sleep:
        for (Term*& part : term.parts) {
          if (relevance_.is_doubtful(part) && part->type->is_primitive()) {
            Term* one = make(stand_in(part->type, false), term);
            one->value = Value::of_int(1);
            Term* duration = make(*part, term);
            replace(*duration, {std::exchange(part, duration)}, one);
          }
        }
        return;
      case Callee::Print: {
        const auto is_meaningless = [&](const Term* part) {
          return relevance_.is_doubtful(part) &&
                 linker_.types.erasure(part->type) != linker_.classes.string;
        };
        return std::ranges::any_of(term.parts, is_meaningless) ? leave_out(term, term.parts)
                                                               : void();
      }
      case Callee::Seed:
        return relevance_.is_doubtful(term.parts[1]) ? forget_seed(term) : void();
      case Callee::Function:
        return has_doubtful_part(term) ? leave_out(term, term.parts) : void();
      default:
        if (!term.method->has(flag::is_static) && relevance_.is_doubtful(term.parts[0])) {
          leave_out(term, term.parts);
        }
    }
  }

  /// A generator whose seed is not known can give any numbers.
  void forget_seed(Term& term) {
    Term* unseed = make(term, term);
    unseed->parts.pop_back();
    unseed->method = linker_.types.overloads(term.method->owner, "unseed").at(0);
    replace(term, {term.parts[1]}, unseed);
  }

  /// Relevance.acts(listener, "method") is a test for the classes in which that method acts.
  void ask_listener(Term& term) {
    Term* listener = term.parts[0];
    Class* type = linker_.types.erasure(listener->type);
    const Method* declared = linker_.types.overloads(type, from_utf16(term.parts[1]->text)).at(0);
    const Type* boolean = term.type;
    Term* any = truth(false, term);
    for (Class* named : linker_.instantiated()) {
      if (linker_.types.is_subclass(named, type) &&
          relevance_.acts(linker_.target(named, declared))) {
        Term* test = make(
            {.form = Form::InstanceOf, .type = boolean, .parts = {listener}, .named = named}, term);
        any = make({.form = Form::Or, .type = boolean, .parts = {test, any}}, term);
      }
    }
    replace(term, {}, any);
  }

  Linker& linker_;
  Checker& checker_;
  const Relevance relevance_;
  std::unordered_map<const Term*, std::string> hidden_;
  std::unordered_set<const Term*> seen_;
  std::size_t changes_ = 0;
  bool is_users_ = false;
};

}  // namespace

std::vector<Method*> leave_out_windows(Linker& linker, Checker& checker) {
  return Pruner(linker, checker).prune();
}

}  // namespace doxa::java
