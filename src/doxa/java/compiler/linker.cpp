#include "doxa/java/compiler/linker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/java/compiler/emitter.hpp"
#include "doxa/java/compiler/relevance.hpp"

namespace doxa::java {
namespace {

/// In the order of their enums.
constexpr auto intrinsic_names =
    std::to_array<std::string_view>({"doxa.lang.Model.choose",
                                     "doxa.lang.Model.uniform",
                                     "doxa.lang.Model.weighted",
                                     "doxa.lang.Model.uniformDouble",
                                     "doxa.lang.Model.randomText",
                                     "doxa.lang.Model.unsupported",
                                     "doxa.lang.Model.isRecorded",
                                     "doxa.lang.Model.print",
                                     "doxa.lang.Model.note",
                                     "doxa.lang.Model.warn",
                                     "doxa.lang.Model.opaque",
                                     "doxa.lang.Model.isUsers",
                                     "doxa.lang.Model.fieldNames",
                                     "doxa.lang.Model.field",
                                     "doxa.lang.Model.arrayLength",
                                     "doxa.lang.Model.arrayElement",
                                     "doxa.lang.Model.hashesByIdentity",
                                     "java.lang.Object.getClass",
                                     "java.lang.Object.clone",
                                     "java.lang.Class.getName",
                                     "java.lang.Class.getSimpleName",
                                     "java.lang.Class.isInstance",
                                     "java.lang.Class.getEnumConstants",
                                     "java.lang.String.length",
                                     "java.lang.String.charAt",
                                     "java.lang.String.equals",
                                     "java.lang.String.intern",
                                     "java.lang.System.copyArray",
                                     "doxa.lang.Arrays.resized",
                                     "doxa.lang.Coroutine.resume",
                                     "doxa.lang.Coroutine.suspend",
                                     "doxa.lang.Coroutine.offer",
                                     "doxa.lang.Coroutine.canSwitch",
                                     "doxa.lang.Coroutine.setFuse",
                                     "doxa.lang.Coroutine.touch",
                                     "doxa.lang.Coroutine.probe",
                                     "doxa.lang.Coroutine.changesNothing",
                                     "doxa.lang.Coroutine.plan",
                                     "java.lang.Boolean.cached",
                                     "java.lang.Byte.cached",
                                     "java.lang.Short.cached",
                                     "java.lang.Character.cached",
                                     "java.lang.Integer.cached",
                                     "java.lang.Long.cached"});
static_assert(intrinsic_names.size() == static_cast<std::size_t>(Intrinsic::CachedLong) + 1);

constexpr std::array<std::string_view, fault_count> fault_names{
    "nullPointer",       "arithmetic", "arrayIndex",        "stringIndex",      "classCast",
    "negativeArraySize", "arrayStore", "cloneNotSupported", "noClassDefinition"};

}  // namespace

Linker::Linker(const LinkRequest& request, Sources& sources, Image& target)
    : image(target),
      classes(request, sources, target.library_sources),
      types(classes),
      request_(request),
      checker_(classes, types) {
  image.working_folder = request.working_folder;
  for (const Library* library : request.libraries) {
    for (const Native& native : library->natives) {
      natives_.emplace(native.name, native);
    }
  }
}

void Linker::check_main_class(const Unit& entry) {
  const std::string& name = request_.main_class;
  Class* named = name.find('.') == std::string::npos ? classes.find("", name, true)
                                                     : classes.find_qualified(name, entry);
  if (named == nullptr) {
    throw InputError(Diag::UnknownName, request_.named_at,
                     fmt::format("the file of the class {} does not declare it", name),
                     "its name and its package line must fit the file's path");
  }
  const Location where = named->is_users() ? named->node->location : request_.named_at;
  classes.ancestors(named);
  if (named->missing_superclass != nullptr) {
    throw InputError(Diag::Unsupported, where,
                     fmt::format("{} extends {}, which doxa neither supports nor finds", name,
                                 named->missing_superclass->name));
  }
  if (!types.is_subclass(named, classes.require(request_.main_supertype))) {
    throw InputError(Diag::Type, where,
                     fmt::format("{} does not implement {}", name, request_.main_supertype));
  }
  const auto takes_nothing = [&](Method* method) {
    return classes.signature(method)->parameters.empty();
  };
  if (named->has(flag::is_abstract | flag::is_interface | flag::is_enum) || named->is_inner ||
      std::ranges::none_of(types.overloads(named, constructor_name), takes_nothing)) {
    throw InputError(Diag::Type, where, fmt::format("doxa cannot make an instance of {}", name),
                     "it must be a concrete class with a constructor that takes no arguments");
  }
}

void Linker::link() {
  // Method 0 fills the gaps in the tables of methods.
  methods_.push_back(nullptr);
  image.methods.push_back({.is_synthetic = true, .liveness = {0}});
  image.code.push_back(
      {.op = Op::Trap, .k = trap("a call of a method that its class does not implement")});
  image.locations.emplace_back();

  class_id(classes.object);
  instantiate(classes.string);
  image.string_class = class_id(classes.string);
  Class* meta = classes.require("java.lang.Class");
  instantiate(meta);
  image.class_class = class_id(meta);
  class_id(classes.array_of(classes.object->raw));
  class_id(classes.array_of(classes.string->raw));
  for (int kind = 0; kind < static_cast<int>(Kind::Reference); ++kind) {
    class_id(classes.array_of(classes.primitive(static_cast<Kind>(kind))));
  }
  Class* faults = classes.require("doxa.lang.Faults");
  for (int fault = 0; fault < fault_count; ++fault) {
    image.faults[fault] = method_id(types.overloads(faults, fault_names[fault]).at(0));
  }
  image.describe = method_id(types.overloads(faults, "describe").at(0));

  const Unit& entry = classes.read_entry();
  if (!request_.main_class.empty()) {
    check_main_class(entry);
  }
  for (const Node* node : entry.classes) {
    Class* owner = entry.named.at(node->name);
    classes.read_members(owner);
    for (Method* method : owner->methods) {
      if (method->has(flag::is_static)) {
        method->is_entry = true;
        image.entries.emplace(method->name, method_id(method));
      }
    }
  }
  for (const std::string& name : request_.whole_classes) {
    if (Class* owner = classes.find_qualified(name, entry)) {
      reach_all(owner);
    }
  }
  compile_reachable();
  prune();
  for (std::size_t index = 0; needs_users_fields_ && index < instantiated_.size(); ++index) {
    finish_users_fields(instantiated_[index]);
  }
  compile_reachable();
  add_random_class();
  for (Class* named : numbered_) {
    finish_class(named);
  }
  image.classes[image.random_class].is_a.resize(image.classes.size());
  image.classes[image.random_class].is_a[image.random_class] = 1;
}

void Linker::prune() {
  const auto is_inert = [&](Class* named) { return classes.is_inert(named); };
  if (!checker_.has_unknown_values && std::ranges::none_of(instantiated_, is_inert) &&
      !image.reached.contains("doxa.window.Relevance.acts")) {
    return;
  }
  // A method's code ends where that of the next begins. The old code stays, but has no traps.
  const std::size_t past = image.code.size();
  std::vector<std::uint32_t> starts = transformed(image.methods, &MethodCode::start);
  starts.push_back(past);
  for (Method* method : leave_out_windows(*this, checker_)) {
    std::fill(image.code.begin() + starts[method->id], image.code.begin() + starts[method->id + 1],
              Instruction{.op = Op::Return});
    emit_method(*this, *method);
  }
  compile_reachable();
}

Method* Linker::target(const Class* receiver, const Method* method) const {
  const std::vector<MethodId>& table = image.classes[receiver->id].methods;
  return method->selector < table.size() ? methods_[table[method->selector]] : nullptr;
}

std::vector<Method*> Linker::targets(const Method* method) const {
  std::vector<Method*> all;
  for (const Class* receiver : instantiated_) {
    if (Method* found = target(receiver, method); found && std::ranges::count(all, found) == 0) {
      all.push_back(found);
    }
  }
  return all;
}

void Linker::reach_all(Class* owner) {
  classes.read_members(owner);
  std::vector<Method*> all = initialisers(owner);
  std::ranges::copy(owner->methods, std::back_inserter(all));
  for (Method* method : all) {
    if (!method->has(flag::is_abstract)) {
      method_id(method);
    }
  }
  for (const auto& [name, member] : owner->member_classes) {
    reach_all(member);
  }
}

void Linker::compile_reachable() {
  for (std::size_t enums_seen = 0; compiled_ < methods_.size() || !unbound_.empty() ||
                                   (needs_enum_constants_ && enums_seen < numbered_.size());) {
    if (!unbound_.empty()) {
      const auto [receiver, method] = unbound_.back();
      unbound_.pop_back();
      bind(receiver, method);
    } else if (compiled_ < methods_.size()) {
      compile(methods_[compiled_++]);
    } else if (Class* named = numbered_[enums_seen++]; named->has(flag::is_enum)) {
      classes.read_members(named);
      Method* values = *std::ranges::find(named->methods, Origin::EnumValues, &Method::origin);
      const MethodId id = method_id(values);
      image.classes[named->id].enum_values = id;
    }
  }
}

MethodId Linker::method_id(Method* method) {
  if (method->id != none) {
    return method->id;
  }
  classes.signature(method);
  method->id = methods_.size();
  methods_.push_back(method);
  MethodCode& code = image.methods.emplace_back();
  const Class* owner = method->origin == Origin::Lambda ? method->owner->enclosing : method->owner;
  code.is_users = owner->is_users() && method->origin != Origin::Bridge;
  code.is_synthetic = method->origin != Origin::Source && method->origin != Origin::Lambda;
  code.returns_double = method->result->kind == Kind::Double;
  // Collections call these in the middle of their own work, and stories call the last.
  const bool is_callback = method->name == "equals" || method->name == "hashCode" ||
                           method->name == "compareTo" || method->name == "toString";
  code.is_atomic = method->origin == Origin::Statics || method->origin == Origin::EnumValues ||
                   (owner->is_users() ? is_callback : method->has(flag::is_atomic));
  code.is_untraced =
      !owner->is_users() && (method->has(flag::is_untraced) || owner->has(flag::is_untraced));
  if (method->origin == Origin::Source) {
    image.reached.insert(fmt::format("{}.{}", owner->name, method->name));
  }
  if (method->origin == Origin::Statics) {
    code.name = owner->name;
    code.state = image.statics.size++;
  } else if (code.is_users) {
    const std::string_view name = owner->name;
    const std::string_view simple_name =
        owner->simple_name.empty() ? name.substr(name.rfind('.') + 1) : owner->simple_name;
    code.name = method->name == constructor_name
                    ? fmt::format("new {}", simple_name)
                    : fmt::format("{}.{}", simple_name,
                                  method->origin == Origin::Lambda ? "<lambda>" : method->name);
    code.location = method->node != nullptr   ? method->node->location
                    : method->body != nullptr ? method->body->location
                                              : Location{};
    if (method->origin == Origin::Source) {
      image.user_methods.emplace(method->name);
    }
  }
  return method->id;
}

void Linker::compile(Method* method) {
  if (!method->has(flag::is_native | flag::is_abstract)) {
    checker_.check(method);
  }
  emit_method(*this, *method);
}

std::uint32_t Linker::selector(Method* method) {
  if (method->selector == none) {
    method->selector = selectors_.size();
    selectors_.push_back(method);
    for (Class* receiver : instantiated_) {
      if (types.is_subclass(receiver, method->owner)) {
        unbound_.emplace_back(receiver, method);
      }
    }
  }
  return method->selector;
}

void Linker::instantiate(Class* created) {
  if (std::exchange(created->is_instantiated, true)) {
    return;
  }
  instantiated_.push_back(created);
  class_id(created);
  lay_out(created);
  for (Method* method : selectors_) {
    if (types.is_subclass(created, method->owner)) {
      unbound_.emplace_back(created, method);
    }
  }
}

void Linker::bind(Class* receiver, Method* method) {
  Method* found = types.implementation(receiver, method);
  if (found == nullptr) {
    return;
  }
  Method*& target = bridges_[{found, method}];
  target = target != nullptr ? target : checker_.bridge(classes.signature(found), method);
  const MethodId id = method_id(target);
  std::vector<MethodId>& table = image.classes[receiver->id].methods;
  table.resize(std::max<std::size_t>(table.size(), method->selector + 1));
  table[method->selector] = id;
}

std::vector<Method*> Linker::initialisers(Class* owner, bool includes_own) {
  if (includes_own && checker_.has_static_code(owner)) {
    return {owner->static_initialiser};
  }
  classes.ancestors(owner);
  if (owner->has(flag::is_interface) || owner->superclass == nullptr) {
    return {};
  }
  // JLS 12.4.2: the superclass, then the interfaces that have default methods, their parents first.
  std::vector<Method*> all = initialisers(owner->superclass->named);
  std::vector<Class*> seen = classes.ancestors(owner->superclass->named);
  const std::function<void(Class*)> visit = [&](Class* child) {
    for (const Type* type : child->interfaces) {
      if (Class* parent = type->named; std::ranges::find(seen, parent) == seen.end()) {
        seen.push_back(parent);
        visit(parent);
        const auto is_default = [](const Method* method) {
          return !method->has(flag::is_abstract | flag::is_static);
        };
        if (checker_.has_static_code(parent) && std::ranges::any_of(parent->methods, is_default)) {
          all.push_back(parent->static_initialiser);
        }
      }
    }
  };
  visit(owner);
  return all;
}

void Linker::prepare(Intrinsic intrinsic) {
  image.has_probes = image.has_probes || intrinsic == Intrinsic::Probe;
  if (intrinsic == Intrinsic::Plan || intrinsic == Intrinsic::ChangesNothing) {
    image.rehearse =
        method_id(types.overloads(classes.require("doxa.lang.Threads"), "rehearse").at(0));
  }
  if (intrinsic == Intrinsic::Resume) {
    Class* coroutine = classes.require("doxa.lang.Coroutine");
    instantiate(coroutine);
    image.coroutine_class = coroutine->id;
    image.thread_base = method_id(types.overloads(coroutine, "begin").at(0));
  }
  needs_enum_constants_ = needs_enum_constants_ || intrinsic == Intrinsic::EnumConstants;
  needs_users_fields_ =
      needs_users_fields_ || intrinsic == Intrinsic::FieldNames || intrinsic == Intrinsic::Field;
  for (int kind = 0; kind < static_cast<int>(Kind::Reference); ++kind) {
    if (intrinsic == Intrinsic::Field || intrinsic == Intrinsic::ArrayElement ||
        static_cast<int>(intrinsic) == static_cast<int>(Intrinsic::CachedBoolean) + kind) {
      cache_boxes(static_cast<Kind>(kind));
    }
  }
}

Instruction Linker::native_call(Method* method) {
  const std::string name = fmt::format("{}.{}", method->owner->name, method->name);
  image.reached.insert(name);
  const auto native = natives_.find(name);
  const auto* intrinsic = std::ranges::find(intrinsic_names, name);
  if (method->owner->is_users() ||
      (native == natives_.end() && intrinsic == intrinsic_names.end())) {
    return {.op = Op::Trap, .k = trap("the native method " + name)};
  }
  if (intrinsic != intrinsic_names.end()) {
    const auto index = static_cast<std::uint32_t>(intrinsic - intrinsic_names.begin());
    prepare(static_cast<Intrinsic>(index));
    return {.op = Op::CallIntrinsic, .k = index};
  }
  if (Class* result = types.erasure(method->result);
      result != nullptr && result->element != nullptr) {
    class_id(result);  // It may call make_array().
  }
  NativeCode& code =
      image.natives.emplace_back(NativeCode{native->second, 0, method->result->kind});
  std::size_t index = method->has(flag::is_static) ? 0 : 1;
  for (const Type* type : method->parameters) {
    code.double_parameters |= type->kind == Kind::Double ? std::uint64_t{1} << index : 0;
    ++index;
  }
  return {.op = Op::CallNative, .k = static_cast<std::uint32_t>(image.natives.size() - 1)};
}

std::uint32_t Linker::trap(std::string message) {
  image.traps.push_back(std::move(message));
  return image.traps.size() - 1;
}

}  // namespace doxa::java
