// An agent has three slots: its mind, its unread mail and its unsensed percepts. The facts of the
// world have one for each pattern that some action or turn can write, and those may overlap.
#include "doxa/lang/bdi/system/dependencies.hpp"

#include <algorithm>
#include <cctype>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {
namespace {

void join(Wording& all, const Wording& more) {
  append_all(all.terms, more.terms);
  append_all(all.messages, more.messages);
  all.makes_code = all.makes_code || more.makes_code;
  all.makes_strings = all.makes_strings || more.makes_strings;
  all.stops_agents = all.stops_agents || more.stops_agents;
}

void join(Dependencies::Slots& all, const Dependencies::Slots& more) {
  append_all(all.reads, more.reads);
  append_all(all.writes, more.writes);
}

void put_in_order(Dependencies::Slots& slots) {
  sort_unique(slots.reads);
  sort_unique(slots.writes);
}

}  // namespace

Dependencies::Dependencies(const MultiAgentSystem& mas) : mas_(mas) {
  using enum FactAccess::Occasion;
  read_programs();
  find_keys();
  if (mas.environment_traits().takes_turns) {
    const Context context = mas.context(mas.size());
    has_idle_turns_ = mas.environment().access(IdleTurn, no_term, context).can_happen;
    if (mas.environment().access(Turn, no_term, context).can_happen) {
      busy_turn_ = slots_of(Turn, no_term, mas.size());
    }
  }
  // Then it matters to the environment's turn whether all agents sleep.
  if (busy_turn_ && (has_idle_turns_ || mas.has_clock())) {
    join(*busy_turn_, slots_of(IdleTurn, no_term, mas.size()));
    append_all(busy_turn_->reads, indices_below<SlotId>(first_key()));
    put_in_order(*busy_turn_);
  }
  writers_.resize(slot_count());
  readers_.resize(slot_count());
  bool is_any_name_used = false;
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    const Reach& reach = reach_of(agent, outlook(agent).contacts(no_term, mas.context(agent)));
    whole_reach_.push_back(&reach);
    for (const SlotId slot : reach.writes) {
      writers_[slot].push_back(agent);
    }
    for (const SlotId slot : reach.reads) {
      readers_[slot].push_back(agent);
    }
    if (reach.spreads_names) {
      spreaders_.push_back(agent);
    }
    is_any_name_used = is_any_name_used || reach.writes_to_held;
  }
  spreaders_.resize(is_any_name_used ? spreaders_.size() : 0);
}

void Dependencies::read_programs() {
  Terms& terms = mas_.terms();
  const std::vector<AgentId> everybody = indices_below<AgentId>(mas_.size());
  const Wording unknown{{}, {{terms.variable(0), terms.variable(0)}}, true, true, true};
  Wording system;
  bool is_known = true;
  const auto agents_spelt_in = [&](const std::optional<Wording>& own) {
    join(system, own.value_or(unknown));
    is_known = is_known && own;
    return own ? mas_.names().agents_in(own->terms) : everybody;
  };
  is_always_public_.resize(mas_.size());
  const auto make_public = [&](std::span<const AgentId> agents) {
    for (const AgentId agent : agents) {
      is_always_public_[agent] = true;
    }
  };
  if (mas_.setup().environment) {
    make_public(agents_spelt_in(mas_.environment().wording(mas_.context(mas_.size()))));
  }
  // Arithmetic can make the name of an agent called 2.
  make_public(filtered(everybody, [&](AgentId agent) {
    return std::isalpha(static_cast<unsigned char>(mas_.name_of(agent)[0])) == 0;
  }));
  for (const Group& group : mas_.setup().groups) {
    make_public(mas_.addressees(terms.atom(group.name)));
  }
  for (const AgentId agent : everybody) {
    const auto [entry, is_new] = by_agent_.try_emplace(&mas_.agent(agent));
    programs_.push_back(&entry->second);
    if (is_new) {
      const std::optional<Wording> own = mas_.agent(agent).wording(mas_.context(agent));
      entry->second.spelt = agents_spelt_in(own);
      entry->second.gives_names =
          own &&
          !mas_.names().agents_in(transformed(own->messages, &Wording::Message::content)).empty();
    }
  }
  for (const AgentId agent : everybody) {
    if (Program& program = by_agent_[&mas_.agent(agent)]; !program.outlook) {
      program.outlook = mas_.agent(agent).outlook(system, mas_.context(agent));
      const Contacts all = program.outlook->contacts(no_term, mas_.context(agent));
      program.gives_names = program.gives_names || !mas_.names().agents_in(all.actions).empty();
    }
    if (!outlook(agent).traits().sleeps_soundly) {
      light_sleepers_.push_back(mind_of(agent));
    }
  }
  wording_ = is_known ? std::optional(std::move(system)) : std::nullopt;
}

void Dependencies::find_keys() {
  using enum FactAccess::Occasion;
  if (!mas_.setup().environment) {
    return;
  }
  Terms& terms = mas_.terms();
  const auto access = [&](FactAccess::Occasion occasion, Term subject, Word process) {
    return mas_.environment().access(occasion, subject, mas_.context(process));
  };
  const auto add_keys = [&](const FactAccess& each) {
    append_all(keys_, transformed(each.writes, [&](Term key) { return normalise(terms, key); }));
  };
  add_keys(access(Turn, no_term, mas_.size()));
  add_keys(access(IdleTurn, no_term, mas_.size()));
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    add_keys(access(Carry, no_term, agent));
    for (const Term action : outlook(agent).contacts(no_term, mas_.context(agent)).actions) {
      add_keys(access(Act, action, agent));
    }
  }
  sort_unique(keys_);
  perceivers_.resize(keys_.size());
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    for (const SlotId slot : slots_of({.reads = access(Perceive, no_term, agent).reads}).reads) {
      perceivers_[slot - first_key()].push_back(agent);
    }
  }
}

void Dependencies::add_mail(Term receiver, Slots& slots) const {
  Terms& terms = mas_.terms();
  if (terms.is_settled(receiver)) {
    for (const AgentId agent : mas_.addressees(terms.atom(unquoted(terms, receiver)))) {
      slots.writes.push_back(mail_of(agent));
    }
  } else {
    append_all(slots.writes, transformed(indices_below<AgentId>(mas_.size()), mail_of));
  }
}

Dependencies::Slots Dependencies::slots_of(const FactAccess& access) const {
  Slots slots;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    const auto overlaps = [&](Term pattern) {
      return could_match(mas_.terms(), pattern, keys_[key]);
    };
    if (std::ranges::any_of(access.reads, overlaps)) {
      slots.reads.push_back(first_key() + key);
    }
    if (std::ranges::any_of(access.writes, overlaps)) {
      slots.writes.push_back(first_key() + key);
      append_all(slots.writes, transformed(perceivers_[key], percepts_of));
    }
  }
  for (const Term receiver : access.receivers) {
    add_mail(receiver, slots);
  }
  if (access.notifies) {
    append_all(slots.writes, indices_below<SlotId>(first_key()));
  }
  if (access.refreshes) {
    append_all(slots.writes, transformed(indices_below<AgentId>(mas_.size()), percepts_of));
  }
  if (access.refreshes || !access.writes.empty()) {
    append_all(slots.writes, light_sleepers_);
  }
  put_in_order(slots);
  return slots;
}

const Dependencies::Slots& Dependencies::slots_of(FactAccess::Occasion occasion, Term subject,
                                                  Word process) const {
  const Word id = occasions_.intern(std::array{static_cast<Word>(occasion), subject, process});
  return by_occasion_.get(id, [&] {
    return mas_.setup().environment
               ? slots_of(mas_.environment().access(occasion, subject, mas_.context(process)))
               : Slots();
  });
}

Dependencies::Reach Dependencies::work_out(AgentId agent, const Contacts& contacts) const {
  using enum FactAccess::Occasion;
  const Terms& terms = mas_.terms();
  const bool sends = !contacts.receivers.empty() || contacts.writes_to_held || contacts.notifies;
  Reach reach;
  reach.writes_to_held = contacts.writes_to_held;
  reach.spreads_names = contacts.writes_to_held || contacts.passes_on ||
                        (programs_[agent]->gives_names && (sends || !contacts.actions.empty()));
  reach.has_all_names = contacts.makes_names;
  for (const Term receiver : contacts.receivers) {
    add_mail(receiver, reach);
  }
  for (const Term action : contacts.actions) {
    join(reach, slots_of(Act, action, agent));
    reach.has_all_names = reach.has_all_names || terms.is_variable(action) ||
                          (is_default_action(terms, action) && !is_print_action(terms, action));
  }
  if (sends && mas_.environment_traits().carries_letters) {
    join(reach, slots_of(Carry, no_term, agent));
  }
  if (contacts.notifies) {
    append_all(reach.writes, indices_below<SlotId>(first_key()));
  }
  if (sends || !contacts.actions.empty()) {
    reach.writes.push_back(last_action);
  }
  // Others learn its name from its letters and its actions.
  reach.may_be_answered = sends || !contacts.actions.empty();
  reach.prompts_itself = contacts.writes_to_held || contains(reach.writes, mail_of(agent)) ||
                         contains(reach.writes, percepts_of(agent));
  append_all(reach.writes, {mind_of(agent), mail_of(agent), percepts_of(agent)});
  put_in_order(reach);
  return reach;
}

const Dependencies::Reach& Dependencies::reach_of(AgentId agent, Contacts contacts) const {
  sort_unique(contacts.receivers);
  sort_unique(contacts.actions);
  std::vector<Word> key = {agent, static_cast<Word>(contacts.receivers.size())};
  for (const bool flag :
       {contacts.writes_to_held, contacts.passes_on, contacts.makes_names, contacts.notifies}) {
    key.push_back(flag ? 1 : 0);
  }
  append_all(key, contacts.receivers);
  append_all(key, contacts.actions);
  return by_contacts_.get(contacts_.intern(key), [&] { return work_out(agent, contacts); });
}

const Dependencies::Prospect& Dependencies::prospect_of(const Word* state, AgentId agent) const {
  const Word id = layout::config_of(state[layout::configs + agent]);
  return by_config_.get(id, [&] {
    const Configuration config = mas_.config(id);
    const Context context = mas_.context(agent);
    Prospect prospect{&reach_of(agent, outlook(agent).contacts(config.local, context))};
    if (auto alone =
            config.has_input() ? std::nullopt : outlook(agent).unprompted(config.local, context)) {
      prospect.unprompted = &reach_of(agent, std::move(*alone));
    }
    add_held(config, prospect);
    return prospect;
  });
}

Dependencies::Prospect Dependencies::rough_prospect_of(std::span<const Word> config_words,
                                                       AgentId agent) const {
  Prospect prospect{whole_reach_[agent]};
  if (!prospect.reach->spreads_names || spreaders_.empty()) {
    return prospect;
  }
  // The configurations have most of their parts in common, so those are looked through once.
  constexpr int shared_depth = 3;
  std::vector<Term> parts;
  for (const Word word : config_words) {
    const Configuration config = mas_.config(layout::config_of(word));
    append_all(parts, {config.local, config.mailbox,
                       config.percepts == no_term ? Term{known::none} : config.percepts});
  }
  for (int depth = 0; depth < shared_depth; ++depth) {
    for (const Term part : std::exchange(parts, {})) {
      const bool is_record = mas_.terms().name(part) == known::tuple;
      append_all(parts, is_record ? mas_.terms().arguments(part) : std::span(&part, 1));
    }
    sort_unique(parts);
  }
  append_all(parts, transformed(programs_[agent]->spelt,
                                [&](AgentId each) { return mas_.context(each).self; }));
  prospect.held = mas_.names().agents_in(parts);
  return prospect;
}

void Dependencies::add_held(const Configuration& config, Prospect& prospect) const {
  if (prospect.reach->spreads_names && !spreaders_.empty()) {
    const Term percepts = config.percepts == no_term ? Term{known::none} : config.percepts;
    append_all(prospect.held,
               mas_.names().agents_in(std::array{config.local, config.mailbox, percepts}));
    append_all(prospect.held, programs_[config.agent]->spelt);
    sort_unique(prospect.held);
  }
}

bool Dependencies::is_public(Term world, AgentId agent) const {
  const auto revealed = [&] {
    return mas_.names().agents_in(mas_.environment().revealed(world, mas_.context(mas_.size())));
  };
  return is_always_public_[agent] ||
         (mas_.setup().environment &&
          std::ranges::binary_search(revealed_.get(world, revealed), agent));
}

}  // namespace doxa::bdi
