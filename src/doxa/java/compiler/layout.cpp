// Where fields and constants lie, and the tables that the machine has of each class.

#include <algorithm>
#include <ranges>

#include "doxa/java/compiler/linker.hpp"
#include "doxa/java/machine/state.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

std::string simple_name_of(const Type* erased) {
  return erased->element != nullptr ? simple_name_of(erased->element) + "[]"
         : erased->named != nullptr ? std::string(erased->named->simple_name)
                                    : std::string(kind_names[static_cast<int>(erased->kind)]);
}

}  // namespace

ClassId Linker::class_id(Class* named) {
  if (named->id != none) {
    return named->id;
  }
  named->id = numbered_.size();
  numbered_.push_back(named);
  image.classes.emplace_back();
  if (const Type* element = named->element) {
    const ClassId element_id = element->is_primitive() ? 0 : class_id(element->named);
    ClassLayout& layout = image.classes[named->id];
    layout.element_kind = element->kind;
    layout.element = element_id;
    image.arrays.emplace(types.describe(element), named->id);
    instantiate(named);
  }
  return named->id;
}

std::uint32_t Linker::offset(Field* field) {
  if (field->offset != none) {
    return field->offset;
  }
  if (field->has(flag::is_static)) {
    field->offset = image.statics.size;
    image.statics.size += words_of(classes.type_of(field)->kind);
    add_field(image.statics, field, field->offset);
  } else {
    lay_out(field->owner);
  }
  return field->offset;
}

FieldLayout Linker::describe(Field* field) {
  const Type* type = classes.type_of(field);
  Class* named = field->captured != nullptr ? field->verified : types.erasure(type);
  return {.name = std::string(field->name),
          .kind = type->kind,
          .type = named == nullptr ? 0 : class_id(named),
          .offset = field->offset,
          .is_static = field->has(flag::is_static),
          .is_weak = field->has(flag::is_weak) && !field->owner->is_users()};
}

void Linker::add_field(ClassLayout& layout, Field* field, std::uint32_t offset) {
  const FieldLayout& added = layout.fields.emplace_back(describe(field));
  if (added.kind == Kind::Reference) {
    (added.is_weak ? layout.weak_references : layout.references).push_back(offset);
  } else if (added.kind == Kind::Double) {
    layout.doubles.push_back(offset);
  }
}

void Linker::lay_out(Class* named) {
  if (named->size != 0) {
    return;
  }
  class_id(named);
  classes.ancestors(named);
  classes.read_members(named);
  ClassLayout own;
  if (named->superclass != nullptr) {
    lay_out(named->superclass->named);
    const ClassLayout& parent = image.classes[named->superclass->named->id];
    own = {parent.size, Kind::Void, 0, parent.references, parent.weak_references, parent.doubles};
    own.fields = parent.fields;
  }
  // One hidden word: a string's text, the class that a Class stands for, where a throwable was
  // made.
  const bool is_throwable = named->name == "java.lang.Throwable" && !named->is_missing;
  image.stamp_offset = is_throwable ? own.size : image.stamp_offset;
  own.size += is_throwable || named == classes.string || named->name == "java.lang.Class" ? 1 : 0;
  std::vector<Field*> fields = named->fields;
  fields.insert(fields.end(), named->captures.begin(), named->captures.end());
  fields.push_back(named->outer_instance);
  for (Field* field : fields) {
    if (field != nullptr && !field->has(flag::is_static)) {
      field->offset = own.size;
      own.size += words_of(classes.type_of(field)->kind);
      add_field(own, field, field->offset);
    }
  }
  named->size = own.size;
  ClassLayout& layout = image.classes[named->id];
  layout.size = named->element != nullptr ? 0 : own.size;
  layout.references = std::move(own.references);
  layout.weak_references = std::move(own.weak_references);
  layout.doubles = std::move(own.doubles);
  layout.fields = std::move(own.fields);
}

Ref Linker::make_constant(ClassId id, std::initializer_list<Word> fields) {
  const Ref object = image.constants.size();
  image.constants.push_back(id);
  image.constants.insert(image.constants.end(), fields);
  return image.constant_objects.emplace_back(object);
}

Ref Linker::literal(std::u16string_view characters) {
  const Word text = image.texts.intern(characters);
  Ref& known = image.literals[text];
  return known != null_ref ? known : known = make_constant(image.string_class, {text});
}

Ref Linker::mirror(Class* named) {
  const ClassId id = class_id(named);
  if (image.classes[id].mirror == null_ref) {
    image.classes[id].mirror = make_constant(image.class_class, {id});
    image.classes[id].name_string = literal(to_utf16(named->name));
    image.classes[id].simple_name_string = make_constant(
        image.string_class, {image.texts.intern(to_utf16(simple_name_of(named->raw)))});
  }
  return image.classes[id].mirror;
}

Ref Linker::singleton(Class* lambda) {
  instantiate(lambda);
  Ref& known = singletons_[lambda];
  return known != null_ref ? known : known = make_constant(lambda->id, {});
}

void Linker::cache_boxes(Kind kind) {
  const auto index = static_cast<std::size_t>(kind);
  if (image.box_classes[index] != 0) {
    return;
  }
  Class* box = types.boxed(classes.primitive(kind))->named;
  instantiate(box);
  if (box->size != 1 + words_of(kind)) {
    throw InternalError(box->name + " must have its value as its only field");
  }
  image.box_classes[index] = box->id;
  image.cached_boxes[index] = image.constants.size();
  const auto [least, count] = cached_range(kind);
  for (std::int32_t value = least; kind <= Kind::Long && value < least + count; ++value) {
    make_constant(box->id, {static_cast<Word>(value)});
    if (kind == Kind::Long) {
      image.constants.push_back(value < 0 ? none : 0);
    }
  }
}

void Linker::add_random_class() {
  image.random_class = image.classes.size();
  ClassLayout& layout =
      image.classes.emplace_back(ClassLayout{.size = random_node_words, .references = {1}});
  layout.fields.push_back({.kind = Kind::Reference, .type = image.random_class, .offset = 1});
}

void Linker::finish_users_fields(Class* named) {
  std::vector<FieldLayout> all;
  const std::vector<Class*>& ancestors = classes.ancestors(named);
  for (Class* ancestor : std::views::reverse(ancestors)) {
    classes.read_members(ancestor);
    for (Field* field : ancestor->is_users() ? ancestor->fields : std::vector<Field*>()) {
      if (field->is_dropped) {
        continue;
      }
      const Term* constant = field->has(flag::is_static) ? checker_.constant(field) : nullptr;
      if (constant == nullptr) {
        offset(field);
      }
      all.push_back(describe(field));
      if (constant != nullptr) {
        all.back().value =
            constant->form == Form::Text ? Value::of_ref(literal(constant->text)) : constant->value;
      }
    }
  }
  image.classes[named->id].users_fields = std::move(all);
}

void Linker::finish_class(Class* named) {
  ClassLayout& layout = image.classes[named->id];
  layout.name = named->name;
  layout.is_users = named->is_users();
  layout.is_interface = named->has(flag::is_interface);
  layout.is_missing = named->is_missing;
  if (named->has(flag::is_enum)) {
    mirror(named);  // For getDeclaringClass(), even if every constant has a body.
  }
  if (!named->is_instantiated) {
    return;
  }
  mirror(named);
  layout.methods.resize(selectors_.size());
  layout.is_a.resize(image.classes.size());
  for (Class* ancestor : classes.ancestors(named)) {
    layout.is_cloneable = layout.is_cloneable || ancestor->name == "java.lang.Cloneable";
    if (ancestor->id != none) {
      layout.is_a[ancestor->id] = 1;
    }
  }
  for (Class* other : named->element != nullptr ? numbered_ : std::vector<Class*>()) {
    layout.is_a[other->id] = types.is_subclass(named, other) ? 1 : 0;
  }
  // Nothing is known of how unlisted classes descend from each other, so a cast to one succeeds.
  for (Class* other : numbered_) {
    if (other->is_unlisted) {
      classes.ancestors(other);
      layout.is_a[other->id] = types.is_subclass(named, other->superclass->named) ? 1 : 0;
    }
  }
  layout.is_unknown = named == classes.unknown;
  layout.has_missing_ancestor = named->missing_ancestor != nullptr || layout.is_unknown;
  layout.has_library_ancestor = named->has_library_ancestor && named->element == nullptr;
  const Method* hash =
      types.implementation(named, types.overloads(classes.object, "hashCode").at(0));
  layout.hashes_by_identity =
      hash != nullptr && (hash->owner == classes.object || hash->owner->name == "java.lang.Enum");
}

}  // namespace doxa::java
