#include "doxa/java/compiler/relevance.hpp"

#include <algorithm>

#include "doxa/java/compiler/window_classes.hpp"

namespace doxa::java {
namespace {

/// Their methods are functions of their arguments, apart from those in Relevance::kind_of().
constexpr std::string_view value_classes[] = {
    "java.lang.Boolean", "java.lang.Byte",    "java.lang.Character", "java.lang.Double",
    "java.lang.Float",   "java.lang.Integer", "java.lang.Long",      "java.lang.Math",
    "java.lang.Short",   "java.lang.String",  "java.lang.StrictMath"};

}  // namespace

Relevance::Relevance(Linker& linker) : linker_(linker) {
  for (Method* method : linker.methods()) {
    read_method(method);
  }
  spread({root}, needed);
  // What can make an operation throw is kept, unless it comes from a value that cannot be had.
  spread(lacking_, doubtful);
  spread({risk}, needed);
  lacking_.clear();
  for (const auto& [declared, use] : fields_) {
    if (linker.classes.is_inert(declared->owner) &&
        (use.is_changed || !declared->owner->is_users())) {
      lacking_.push_back(use.id);
    }
  }
  spread(lacking_, doubtful);
  for (const auto& [declared, use] : fields_) {
    if (declared->owner->is_users() && !is_dropped(declared)) {
      spread(use.writers, needed);
    }
  }
}

void Relevance::spread(std::vector<Id> work, std::uint8_t mark) {
  while (!work.empty()) {
    Vertex& next = vertices_[work.back()];
    work.pop_back();
    if (next.marks == 0) {
      next.marks = mark;
      std::ranges::copy(mark == needed ? next.needs : next.feeds, std::back_inserter(work));
    }
  }
}

bool Relevance::has(const Term* term, std::uint8_t mark) const {
  const auto found = terms_.find(term);
  return found != terms_.end() && vertices_[found->second].marks == mark;
}

bool Relevance::is_needed(const Field* declared) const {
  const auto found = fields_.find(declared);
  return found != fields_.end() && vertices_[found->second.id].marks == needed;
}

bool Relevance::is_dropped(const Field* declared) const {
  const auto found = fields_.find(declared);
  return found != fields_.end() && vertices_[found->second.id].marks == doubtful;
}

bool Relevance::acts(const Method* method) const {
  const auto found = methods_.find(method);
  return found == methods_.end() || vertices_[found->second.acts].marks == needed;
}

Relevance::Callee Relevance::kind_of(const Method* method) const {
  const std::string_view owner = method->owner->name;
  const std::string_view name = method->name;
  if (method->owner->is_users()) {
    return Callee::Ordinary;
  }
  if (std::ranges::count(value_classes, owner) > 0) {
    const bool parses = owner != "java.lang.String" && !method->parameters.empty() &&
                        method->parameters[0]->named == linker_.classes.string;
    return parses || name == "random" || method->result->kind == Kind::Void ? Callee::Ordinary
                                                                            : Callee::Function;
  }
  if (owner == "java.io.PrintStream" || owner == "java.util.logging.Logger") {
    return method->result->kind == Kind::Void && name != constructor_name && name != "setLevel"
               ? Callee::Print
               : Callee::Ordinary;
  }
  if (owner == "doxa.window.Relevance") {
    return name == "acts" ? Callee::Acts : name == "isNeeded" ? Callee::IsNeeded : Callee::Ordinary;
  }
  if (owner == "doxa.lang.Model") {
    return name == "note" || name == "print" ? Callee::Print
           : name == "isRecorded" || name == "isUsers" || name == "opaque" || name == "isOpaque"
               ? Callee::Function
               : Callee::Ordinary;
  }
  if (owner == "java.util.Random" && method->parameters.size() == 1 &&
      (name == constructor_name || name == "setSeed")) {
    return Callee::Seed;
  }
  if (name == "sleep" && linker_.request().is_untimed &&
      (owner == "java.lang.Thread" || owner == "java.util.concurrent.TimeUnit")) {
    return Callee::Sleep;
  }
  return owner == "doxa.lang.Monitors" && (name == "enter" || name == "exit") ? Callee::Lock
                                                                              : Callee::Ordinary;
}

bool Relevance::may_compare_unknown(const Term& term) const {
  return term.form == Form::Compare && std::ranges::any_of(term.parts, [&](const Term* part) {
           return linker_.classes.guards_itself(linker_.types.erasure(part->type));
         });
}

Relevance::Id Relevance::add() {
  vertices_.emplace_back();
  return vertices_.size() - 1;
}

void Relevance::depend(Id value, Id on) {
  if (on != nothing) {
    need(value, on);
    doubt(on, value);
  }
}

void Relevance::control(Id value, std::size_t depth) {
  for (const Region& region : std::span(regions_).subspan(std::min(depth, regions_.size()))) {
    depend(value, region.condition);
  }
}

void Relevance::affect(Id trigger) {
  need(trigger, own_->effect);
  for (const Region& region : regions_) {
    need(trigger, region.condition);
  }
}

void Relevance::endanger(Id trigger) {
  need(trigger, own_->throws);
  for (const Region& region : regions_) {
    need(trigger, region.condition);
  }
}

Relevance::Id Relevance::variable(const Variable* variable) {
  const auto [entry, is_new] = variables_.try_emplace(variable);
  return is_new ? entry->second = add() : entry->second;
}

Relevance::FieldUse& Relevance::field(Field* declared) {
  const auto [entry, is_new] = fields_.try_emplace(declared);
  if (is_new) {
    entry->second.id = add();
    // The host and natives read the others.
    Class* owner = declared->owner;
    if (!owner->is_users() && !only_draws(owner->name) && !linker_.classes.is_inert(owner)) {
      need(root, entry->second.id);
    }
  }
  return entry->second;
}

Relevance::Summary Relevance::make_summary(const Method* method) {
  Summary made{add(), add(), add(), add(), add(), std::vector<Id>(method->parameters.size())};
  need(made.effect, made.acts);
  std::ranges::generate(made.parameters, [&] { return add(); });
  return made;
}

const Relevance::Summary& Relevance::summary(Method* method, bool is_virtual) {
  auto& known = is_virtual ? selectors_ : methods_;
  if (const auto found = known.find(method); found != known.end()) {
    return found->second;
  }
  const Summary& made = known[method] = make_summary(method);
  for (Method* target : is_virtual ? linker_.targets(method) : std::vector<Method*>()) {
    const Summary& one = summary(target, false);
    depend(made.result, one.result);
    need(one.effect, made.effect);
    need(one.acts, made.acts);
    need(one.throws, made.throws);
    doubt(made.called, one.called);
    for (std::size_t index = 0; index < made.parameters.size(); ++index) {
      depend(one.parameters[index], made.parameters[index]);
    }
  }
  if (!is_virtual && (method->body == nullptr || method->is_trap)) {
    const bool is_pure = method->owner->name == "java.lang.Class" || method->name == "getClass" ||
                         kind_of(method) == Callee::Function;
    need(root, is_pure ? nothing : made.effect);
    std::ranges::for_each(made.parameters, [&](Id parameter) { need(root, parameter); });
  }
  return made;
}

void Relevance::read_method(Method* method) {
  own_ = &summary(method, false);
  if (method->body == nullptr || method->is_trap) {
    return;
  }
  method_ = method;
  if (method->is_entry || method->owner->name.starts_with("doxa.lang.")) {
    need(root, own_->result);
  }
  // A receiver needs no edge: a call whose receiver is doubtful is left out as a whole.
  const std::size_t first = method->self != nullptr ? 1 : 0;
  for (std::size_t index = 0; index < own_->parameters.size(); ++index) {
    if (first + index < method->variables.size()) {
      depend(variable(method->variables[first + index]), own_->parameters[index]);
    }
  }
  regions_ = {{nullptr, add()}};
  visit(method->body);
}

Relevance::Id Relevance::visit(const Term* term) {
  return term == nullptr ? nothing : terms_[term] = value_of(*term);
}

Relevance::Id Relevance::operation(const Term& term) {
  const Id value = add();
  for (const Term* part : term.parts) {
    depend(value, visit(part));
  }
  return value;
}

Relevance::Id Relevance::within(const Term& term, Id condition, std::span<Term* const> parts) {
  const Id value = add();
  regions_.push_back({&term, add()});
  depend(regions_.back().condition, condition);
  depend(value, condition);
  for (const Term* part : parts) {
    depend(value, visit(part));
  }
  regions_.pop_back();
  return value;
}

void Relevance::jump(std::size_t depth) {
  control(regions_[depth].condition, depth + 1);
  const auto is_loop = [](const Region& region) { return region.term->form == Form::Loop; };
  const auto left = std::span(regions_).subspan(depth + 1);
  for (auto inner = std::ranges::find_if(left, is_loop); inner != left.end(); ++inner) {
    need(root, inner->condition);
  }
}

Relevance::Id Relevance::value_of(const Term& term) {
  const std::span<Term* const> parts = term.parts;
  switch (term.form) {
    case Form::Constant:
    case Form::Text:
    case Form::Mirror:
    case Form::Allocate:
      return nothing;
    case Form::Local:
      return variable(term.variable);
    case Form::Field: {
      const Id value = operation(term);
      depend(value, field(term.field).id);
      return value;
    }
    case Form::Assign:
      return assignment(term);
    case Form::Call:
      return call(term);
    case Form::Unknown: {
      std::ranges::for_each(parts, [&](const Term* part) { visit(part); });
      const bool guards_itself = linker_.classes.guards_itself(linker_.types.erasure(term.type));
      return guards_itself ? nothing : lacking_.emplace_back(add());
    }
    case Form::Compare: {
      const auto is_unlisted = [&](const Term* part) {
        Class* named = linker_.types.erasure(part->type);
        return named != linker_.classes.object && linker_.classes.guards_itself(named);
      };
      const Id value = operation(term);
      return std::ranges::any_of(parts, is_unlisted) ? lacking_.emplace_back(value) : value;
    }
    case Form::Let:
      depths_[term.variable] = regions_.size();
      depend(variable(term.variable), visit(parts[0]));
      [[fallthrough]];
    case Form::Sequence: {
      Id last = nothing;
      for (const Term* part : parts.subspan(term.form == Form::Let ? 1 : 0)) {
        last = visit(part);
      }
      return last;
    }
    case Form::And:
    case Form::Or:
    case Form::Conditional:
      return within(term, visit(parts[0]), parts.subspan(1));
    case Form::Switch:
    case Form::Loop: {
      const Id condition = visit(parts[0]);
      need(root, condition);
      return within(term, condition, parts.subspan(1));
    }
    case Form::Labelled:
      return within(term, nothing, parts);
    case Form::Break:
      jump(std::ranges::find(regions_, term.target, &Region::term) - regions_.begin());
      return nothing;
    case Form::Return:
      depend(own_->result, visit(parts[0]));
      control(own_->result);
      jump(0);
      return nothing;
    case Form::Throw: {
      const Id thrown = operation(term);
      control(thrown);
      need(root, thrown);
      endanger(risk);
      // A check in a library is no effect, or else hardly any listener would be without one.
      need(root, method_->owner->is_users() ? own_->effect : nothing);
      return nothing;
    }
    case Form::Trap:
      affect(root);
      return nothing;
    case Form::Binary:
    case Form::Element: {
      const Id value = operation(term);
      const Value right = parts[1]->is_constant() ? parts[1]->value : Value{};
      if (term.form == Form::Element || divides_by_zero(term.op, right)) {
        need(risk, terms_[parts[1]]);
        endanger(risk);
      }
      return value;
    }
    default:
      return operation(term);
  }
}

Relevance::Id Relevance::assignment(const Term& term) {
  const Term& target = *term.parts[0];
  const Id place = operation(target);
  const Id value = visit(term.parts[1]);
  if (target.form == Form::Local) {
    const Variable* local = target.variable;
    // The first assignment of such a variable is its declaration, unless it is a parameter.
    const bool is_parameter = local->index < own_->parameters.size() + (method_->self ? 1 : 0);
    const std::size_t declared_at = local->starts_with_value && !is_parameter ? regions_.size() : 0;
    depend(variable(local), value);
    control(variable(local), depths_.try_emplace(local, declared_at).first->second);
    return value;
  }
  if (target.form == Form::Element) {
    need(root, place);
    need(root, value);
    affect(root);
    return value;
  }
  FieldUse& use = field(target.field);
  depend(use.id, place);
  depend(use.id, value);
  control(use.id);
  const Term* object = target.parts[0];
  const bool is_new =
      target.field->has(flag::is_synthetic) ||
      (object == nullptr ? method_->origin == Origin::Statics
                         : method_->name.starts_with('<') && object->variable == method_->self);
  if (!is_new) {
    use.is_changed = true;
    use.writers.push_back(own_->acts);
    need(use.id, own_->effect);
    doubt(own_->called, use.id);
  }
  return value;
}

Relevance::Id Relevance::call(const Term& term) {
  const Callee kind = kind_of(term.method);
  if (kind != Callee::Ordinary && kind != Callee::Seed) {
    const Id value = operation(term);
    if (kind == Callee::Function) {
      need(value, summary(term.method, false).result);
    } else if (kind == Callee::Sleep) {
      need(root, own_->effect);
      std::ranges::for_each(regions_, [&](const Region& one) { sleeping_.insert(one.term); });
    } else if (kind == Callee::Lock || kind == Callee::Acts) {
      need(root, value);
    }
    return kind == Callee::IsNeeded ? nothing : value;
  }
  const Summary& callee = summary(term.method, is_dispatched(term));
  const Id value = add();
  std::span<Term* const> arguments = term.parts;
  if (!term.method->has(flag::is_static)) {
    const Id receiver = visit(arguments[0]);
    depend(value, receiver);
    need(callee.effect, receiver);
    doubt(receiver, callee.called);
    arguments = arguments.subspan(1);
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Id argument = visit(arguments[index]);
    depend(callee.parameters[index], kind == Callee::Seed ? nothing : argument);
  }
  depend(value, callee.result);
  affect(callee.effect);
  endanger(callee.throws);
  need(callee.acts, own_->acts);
  doubt(own_->called, callee.called);
  for (const Region& region : regions_) {
    doubt(region.condition, callee.called);
  }
  return value;
}

}  // namespace doxa::java
