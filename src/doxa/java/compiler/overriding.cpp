// Which method overrides which (JLS 8.4.8), and so which one a call runs.

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "doxa/java/compiler/types.hpp"

namespace doxa::java {

bool TypeSystem::has_same_parameters(Method* method, Method* inherited, Class* view) {
  const Types& own = classes_.signature(method)->parameters;
  const Types& other = classes_.signature(inherited)->parameters;
  return std::ranges::equal(own, other, [&](const Type* left, const Type* right) {
    return view == nullptr ? has_same_erasure(left, right)
                           : has_same_erasure(as_member(left, method->owner, view->type),
                                              as_member(right, inherited->owner, view->type));
  });
}

bool TypeSystem::overrides(Method* method, Method* inherited, Class* site) {
  return method == inherited ||
         (method->name == inherited->name && !method->has(flag::is_static | flag::is_private) &&
          (inherited->has(flag::is_public | flag::is_protected) ||
           method->owner->unit->package == inherited->owner->unit->package) &&
          (has_same_parameters(method, inherited, nullptr) ||
           has_same_parameters(
               method, inherited,
               is_subclass(method->owner, inherited->owner) ? method->owner : site)));
}

bool TypeSystem::is_preferred(Method* method, Method* earlier, Class* site) {
  if (is_subclass(method->owner, earlier->owner)) {
    return earlier->owner != classes_.object || site->has(flag::is_interface);
  }
  // Of abstract methods that do not override each other, the one with the narrowest result counts.
  Class* result = erasure(as_member(method->result, method->owner, site->type));
  Class* earlier_result = erasure(as_member(earlier->result, earlier->owner, site->type));
  return earlier->has(flag::is_abstract) && result != nullptr && earlier_result != nullptr &&
         !is_subclass(earlier_result, result) && is_subclass(result, earlier_result);
}

const std::vector<Method*>& TypeSystem::overloads(Class* owner, std::string_view name) {
  if (const auto known = owner->overloads.find(name); known != owner->overloads.end()) {
    return known->second;
  }
  std::vector<Method*> found;
  const auto erase = [&](const Type* type) { return erased(type); };
  for (Class* ancestor : classes_.ancestors(owner)) {
    classes_.read_members(ancestor);
    for (Method* method : ancestor->methods) {
      const bool is_hidden = method->has(flag::is_private) || name == constructor_name ||
                             (method->has(flag::is_static) && ancestor->has(flag::is_interface));
      if (method->name != name || (ancestor != owner && is_hidden)) {
        continue;
      }
      classes_.signature(method);
      const auto is_twin = [&](Method* earlier) {
        return earlier->owner == ancestor && earlier->node != nullptr && method->node != nullptr &&
               std::ranges::equal(earlier->parameters, method->parameters, {}, erase, erase);
      };
      if (ancestor->is_users() && std::ranges::any_of(found, is_twin)) {
        throw InputError(Diag::Duplicate, method->node->location,
                         name == constructor_name
                             ? "this constructor is declared twice"
                             : fmt::format("the method {} is declared twice", name));
      }
      const auto same = std::ranges::find_if(found, [&](Method* earlier) {
        const bool is_below = is_subclass(earlier->owner, ancestor);
        return earlier->owner != ancestor &&
               (has_same_parameters(earlier, method, is_below ? earlier->owner : owner) ||
                (is_below && has_same_parameters(earlier, method, nullptr)));
      });
      if (same == found.end()) {
        found.push_back(method);
      } else if (is_preferred(method, *same, owner)) {
        *same = method;
      }
    }
  }
  return owner->overloads[name] = std::move(found);
}

Method* TypeSystem::implementation(Class* owner, Method* method) {
  // From the top down, since a method may override this one only by way of another.
  std::vector<Method*> chain{method};
  Method* found = nullptr;
  const std::vector<Class*>& all = classes_.ancestors(owner);
  for (Class* ancestor : std::views::reverse(all)) {
    classes_.read_members(ancestor);
    const bool is_interface = ancestor->has(flag::is_interface);
    if (!is_subclass(ancestor, method->owner) && !method->owner->has(flag::is_interface)) {
      continue;
    }
    for (Method* candidate : ancestor->methods) {
      const auto is_overridden = [&](Method* link) { return overrides(candidate, link, owner); };
      if (candidate->name != method->name || std::ranges::none_of(chain, is_overridden) ||
          (is_interface && !method->owner->has(flag::is_interface))) {
        continue;
      }
      chain.push_back(candidate);
      const bool is_nearer =
          !is_interface || found == nullptr ||
          (found->owner->has(flag::is_interface) &&
           (is_subclass(ancestor, found->owner) ||
            (found->has(flag::is_abstract) && !is_subclass(found->owner, ancestor))));
      found = is_nearer ? candidate : found;
    }
  }
  if (found != nullptr && !found->has(flag::is_abstract)) {
    return found;
  }
  return owner->lambda != nullptr && owner->lambda->name == method->name &&
                 owner->lambda->parameters.size() == method->parameters.size()
             ? owner->lambda
             : nullptr;
}

Method* TypeSystem::unmodelled_override(Class* owner) {
  for (Class* ancestor : classes_.ancestors(owner)) {
    if (!ancestor->is_users() || !ancestor->has_library_ancestor ||
        ancestor->missing_ancestor != nullptr) {
      continue;
    }
    classes_.read_members(ancestor);
    // A window calls the others only to draw.
    if (classes_.is_inert(ancestor) ||
        std::ranges::any_of(ancestor->ancestors, &Class::is_unlisted)) {
      const auto found = std::ranges::find_if(ancestor->methods, [](const Method* method) {
        return method->name == "addNotify" ||
               std::ranges::count(
                   std::array<std::string_view, 4>{"processEvent", "processKeyEvent",
                                                   "processMouseEvent", "processMouseMotionEvent"},
                   method->name) > 0;
      });
      if (found != ancestor->methods.end()) {
        return *found;
      }
      continue;
    }
    for (Method* method : ancestor->methods) {
      const auto declares_it = [&](Class* parent) {
        classes_.read_members(parent);
        return std::ranges::any_of(parent->methods, [&](Method* inherited) {
          return inherited != method && overrides(method, inherited, ancestor);
        });
      };
      if (method->has(flag::is_override) && method->name != "finalize" &&
          !ancestor->has(flag::is_record) &&
          std::ranges::none_of(ancestor->ancestors, declares_it)) {
        return method;
      }
    }
  }
  return nullptr;
}

Method* TypeSystem::functional_method(const Type* type) {
  Method* found = nullptr;
  for (const Type* part : components(type)) {
    if (part->shape != Type::Shape::Class || !part->named->has(flag::is_interface)) {
      continue;
    }
    for (Class* ancestor : classes_.ancestors(part->named)) {
      classes_.read_members(ancestor);
      for (Method* method : ancestor->methods) {
        if (!method->has(flag::is_abstract) || method == found) {
          continue;
        }
        const std::vector<Method*>& members = overloads(part->named, method->name);
        const auto is_same_method = [&](Method* other) {
          return other->has(flag::is_public) && overrides(other, method, part->named);
        };
        if (std::ranges::find(members, method) == members.end() ||
            std::ranges::any_of(overloads(classes_.object, method->name), is_same_method)) {
          continue;
        }
        if (found != nullptr) {
          return nullptr;
        }
        found = method;
      }
    }
  }
  return found;
}

}  // namespace doxa::java
