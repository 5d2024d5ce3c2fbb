// Sets, queues and maps. They change in place, also inside a query, and backtracking does not undo
// that. The term $object(n) refers to a cell of the agent, which holds set(...), queue(...),
// priority(...) or map((key, value)...). Sets and maps are sorted, and a priority queue is a
// binary heap, whose order programs can see.

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/term_order.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Each is a level of recursion, and a set can hold itself.
constexpr int max_shown_depth = 4;

Term new_object(Call& call, Term content) {
  return call.make("$object", {call.reasoner.state.new_cell(call, content)});
}

/// The collection in the first argument of a call, of the kind that the call's name starts with.
class Collection {
 public:
  /// As in Jason, a set or map comes to be when a free variable is used as one.
  explicit Collection(Call& call) : call_(call), object_(call[0]) {
    const std::string_view name = call.name(call.goal);
    const std::string_view kind = name.substr(1, name.find('.', 1) - 1);
    if (call.is_free(0) && (kind != "queue" || name.ends_with("create"))) {
      object_ = new_object(
          call, call.make(call[1] == call.make("priority") && kind == "queue" ? "priority" : kind));
    }
    Call::expect(collection_kind(call.reasoner, object_) == kind);
    const Term content = call.reasoner.state.cell(call, object_);
    kind_ = call.terms.name(content);
    items = call.parts(content);
  }

  /// Where the item, or the entry with this key, is or would be.
  std::vector<Term>::iterator place_of(Term key) {
    return std::ranges::partition_point(items,
                                        [&](Term item) { return rank(key_of(item), key) < 0; });
  }
  bool has(Term key) {
    const auto place = place_of(key);
    return place != items.end() && rank(key_of(*place), key) == 0;
  }
  void remove(Term key) {
    if (has(key)) {
      items.erase(place_of(key));
    }
  }
  void add(Term item) {
    call_.require(call_.terms.is_ground(item), "terms that have no variables");
    if (is("queue") || is("priority")) {
      items.push_back(item);
      for (std::size_t at = items.size() - 1;
           is("priority") && at > 0 && call_.reasoner.order(item, items[(at - 1) / 2]) < 0;
           at = (at - 1) / 2) {
        std::swap(items[at], items[(at - 1) / 2]);
      }
      return;
    }
    remove(key_of(item));
    items.insert(place_of(key_of(item)), item);
  }
  void remove_first() {
    if (!is("priority")) {
      items.erase(items.begin());
      return;
    }
    items.front() = items.back();
    items.pop_back();
    const auto exceeds = [&](std::size_t a, std::size_t b) {
      return b < items.size() && call_.reasoner.order(items[a], items[b]) > 0;
    };
    for (std::size_t at = 0, child = 1; child < items.size(); at = child, child = 2 * at + 1) {
      child += exceeds(child, child + 1) ? 1 : 0;
      if (!exceeds(at, child)) {
        break;
      }
      std::swap(items[at], items[child]);
    }
  }

  Term content() const { return call_.terms.make(kind_, items); }
  /// Stores any change, and gives a solution with `value` for the argument at `index`.
  void give(std::size_t index = any_number, Term value = known::none) {
    call_.reasoner.state.cell(call_, object_) = content();
    call_.give({{0, object_}, {index, value}});
  }

  std::vector<Term> items;

 private:
  bool is(std::string_view kind) const { return call_.name(kind_) == kind; }
  int rank(Term left, Term right) const {
    TermOrder total(call_);
    const int order = total.compare(left, right);
    call_.reasoner.note_doubts(total);
    return order;
  }
  Term key_of(Term item) const { return is("map") ? call_.part(item, 0) : item; }

  Call& call_;
  Term object_;
  Term kind_ = no_term;
};

void create_collection(Call& call) {
  if (call.is_free(0)) {
    Collection(call).give();
  }
}

void add_item(Call& call) {
  Collection collection(call);
  collection.add(call.arity() == 3 ? call.terms.tuple({call[1], call[2]}) : call[1]);
  collection.give();
}

void add_items(Call& call) {
  Collection collection(call);
  const bool takes_set = !call.is_named(".queue.add_all");
  Call::expect(call.has_list(1) || (takes_set && collection_kind(call.reasoner, call[1]) == "set"));
  for (const Term item : members_of(call, 1)) {
    collection.add(item);
  }
  collection.give();
}

void remove_item(Call& call) {
  Collection collection(call);
  collection.remove(call[1]);
  collection.give();
}

void filter_set(Call& call) {
  Collection collection(call);
  const bool drops_shared = call.is_named(".set.difference");
  Call::expect(collection_kind(call.reasoner, call[1]) != "queue");
  // A free variable passes for a list that has nothing.
  const std::vector<Term> others =
      call.is_free(1) && !drops_shared ? std::vector<Term>() : members_of(call, 1);
  std::erase_if(collection.items, [&](Term item) {
    const auto same = [&](Term other) { return call.reasoner.equal(item, other); };
    return std::ranges::any_of(others, same) == drops_shared;
  });
  collection.give();
}

void clear_collection(Call& call) {
  Collection collection(call);
  collection.items.clear();
  collection.give();
}

void copy_collection(Call& call) {
  Collection collection(call);
  collection.give(1, new_object(call, collection.content()));
}

void list_collection(Call& call) {
  Collection collection(call);
  collection.give(1, call.terms.list(collection.items));
}

void first_of_queue(Call& call) {
  Collection queue(call);
  if (queue.items.empty()) {
    return;
  }
  const Term first = queue.items.front();
  if (call.is_named(".queue.remove")) {
    queue.remove_first();
  }
  queue.give(1, first);
}

/// .map.get, which may have a default, and .map.remove.
void look_up_key(Call& call) {
  Collection map(call);
  if (!map.has(call[1])) {
    if (call.arity() == 4) {
      map.give(2, call[3]);
    }
    return;
  }
  const Term value = call.part(*map.place_of(call[1]), 1);
  if (call.is_named(".map.remove")) {
    map.remove(call[1]);
  }
  map.give(2, value);
}

void list_entries(Call& call) {
  Collection map(call);
  for (const Term entry : map.items) {
    map.give(1, call.part(entry, call.is_named(".map.key") ? 0 : 1));
  }
}

constexpr Query collection_table[] = {
    {".set.create", 1, 1, create_collection},
    {".set.add", 2, 2, add_item},
    {".set.add_all", 2, 2, add_items},
    {".set.union", 2, 2, add_items},
    {".set.intersection", 2, 2, filter_set},
    {".set.difference", 2, 2, filter_set},
    {".set.remove", 2, 2, remove_item},
    {".set.clear", 1, 1, clear_collection},
    {".set.copy", 2, 2, copy_collection},
    {".set.to_list", 2, 2, list_collection},
    {".queue.create", 1, 2, create_collection},
    {".queue.add", 2, 2, add_item},
    {".queue.add_all", 2, 2, add_items},
    {".queue.head", 2, 2, first_of_queue},
    {".queue.remove", 2, 2, first_of_queue},
    {".queue.clear", 1, 1, clear_collection},
    {".queue.copy", 2, 2, copy_collection},
    {".queue.to_list", 2, 2, list_collection},
    {".map.create", 1, 1, create_collection},
    {".map.put", 3, 3, add_item},
    {".map.get", 3, 4, look_up_key},
    {".map.remove", 3, 3, look_up_key},
    {".map.key", 2, 2, list_entries},
    {".map.value", 2, 2, list_entries},
    {".map.clear", 1, 1, clear_collection},
    {".map.copy", 2, 2, copy_collection},
};

Term show_contents(const Forms& forms, MentalState& state, Term term, int depth) {
  return rewrite(forms.terms, term, [&](Term each) {
    if (!forms.is(each, "$object", 1)) {
      return no_term;
    }
    if (depth == max_shown_depth) {
      return forms.make("{...}");
    }
    const Term content = show_contents(forms, state, state.cell(forms, each), depth + 1);
    const bool is_queue = forms.name(content) == "queue" || forms.name(content) == "priority";
    std::string inner;
    for (const Term item : forms.parts(content)) {
      inner += inner.empty() ? "" : is_queue ? ", " : ",";
      inner += forms.name(content) == "map"
                   ? forms.text(forms.part(item, 0)) + "->" + forms.text(forms.part(item, 1))
                   : forms.text(item);
    }
    return forms.make(is_queue ? fmt::format("[{}]", inner) : fmt::format("{{{}}}", inner));
  });
}

}  // namespace

std::string_view collection_kind(const Reasoner& reasoner, Term term) {
  if (!reasoner.is(term, "$object", 1)) {
    return {};
  }
  const std::string_view kind = reasoner.name(reasoner.state.cell(reasoner, term));
  return kind == "priority" ? "queue" : kind;
}

std::vector<Term> members_of(const Call& call, std::size_t index) {
  const std::string_view kind = collection_kind(call.reasoner, call[index]);
  return kind == "set" || kind == "queue" ? call.parts(call.reasoner.state.cell(call, call[index]))
                                          : call.items(index);
}

std::optional<std::size_t> size_of(const Reasoner& reasoner, Term term) {
  if (reasoner.is_list(term) && !reasoner.is_body(term)) {
    return reasoner.terms.elements(term).size();
  }
  if (reasoner.is_string(term)) {
    return utf16_of(reasoner.terms.characters(term)).size();
  }
  if (collection_kind(reasoner, term).empty()) {
    return std::nullopt;
  }
  return reasoner.terms.arguments(reasoner.state.cell(reasoner, term)).size();
}

Term with_contents(const Forms& forms, MentalState& state, Term term) {
  return state.cells.empty() ? term : show_contents(forms, state, term, 0);
}

constinit const std::span<const Query> collection_queries = collection_table;

}  // namespace doxa::bdi::agentspeak
