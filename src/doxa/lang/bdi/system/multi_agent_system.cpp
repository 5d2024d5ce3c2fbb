#include "doxa/lang/bdi/system/multi_agent_system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "doxa/base/budget.hpp"
#include "doxa/base/limits.hpp"
#include "doxa/lang/bdi/system/agent_names.hpp"
#include "doxa/lang/bdi/system/turns.hpp"

namespace doxa::bdi {

MultiAgentSystem::MultiAgentSystem(Setup setup)
    : setup_(std::move(setup)),
      environment_(setup_.environment ? setup_.environment : std::make_shared<Environment>()),
      environment_traits_(environment_->traits()),
      dispatcher_(environment_->dispatcher()),
      own_scheduler_(dispatcher_ != nullptr ? dispatcher_->own_scheduler() : std::nullopt) {
  if (setup_.members.empty()) {
    throw InputError({}, "the system has no agent");
  }
  has_clock_ = environment_traits_.keeps_time;
  bool follows_ajpf = true;
  for (const Member& member : setup_.members) {
    check_count(size() + std::size_t{1}, max_agents, "agents in a system", member.location);
    const Term name = terms().atom(member.name);
    if (!addresses_.try_emplace(name, std::vector{size()}).second) {
      throw InputError(Diag::Duplicate, member.location,
                       fmt::format("two agents are called '{}'", member.name));
    }
    names_.push_back(name);
    const Agent::Traits traits = member.agent->traits();
    follows_ajpf = follows_ajpf && traits.follows_ajpf;
    has_clock_ = has_clock_ || traits.keeps_time;
    agents_come_and_go_ = agents_come_and_go_ || traits.starts_unborn || traits.kills_agents;
    if (traits.starts_unborn) {
      unborn_.push_back(name);
    }
  }
  for (const Group& group : setup_.groups) {
    add_group(group);
    group_names_.push_back(terms().atom(group.name));
  }

  scheduler_ = setup_.scheduler.value_or(
      follows_ajpf && setup_.keeps_ajpf_conventions ? Scheduler::OnChange : Scheduler::Free);
  keeps_ajpf_conventions_ = setup_.keeps_ajpf_conventions || scheduler_ == Scheduler::OnChange;
  if (follows_ajpf && keeps_ajpf_conventions_) {
    unobserved_steps_ = processes() == 1 || dispatcher_ != nullptr ? 2 : 1;
  }
  turns_ = std::make_unique<LazyTable<Turn>>();
  agent_names_ = std::make_unique<AgentNames>(terms(), setup_.members);
  if (agent_names_->has_copies()) {
    terms().set_watch(*agent_names_);
  }
  rotation_.resize(processes());
  std::iota(rotation_.begin(), rotation_.end(), 0);
  std::sort(rotation_.begin(), rotation_.begin() + size(),
            [&](Word a, Word b) { return setup_.members[a].name < setup_.members[b].name; });
}

MultiAgentSystem::~MultiAgentSystem() = default;

void MultiAgentSystem::add_group(const Group& group) {
  std::vector<AgentId> members;
  for (const std::string& name : group.members) {
    const std::span<const AgentId> named = addressees(terms().atom(name));
    if (named.empty()) {
      throw InputError(
          Diag::UnknownName, group.location,
          fmt::format("'{}', in the group '{}', is neither an agent nor an earlier group", name,
                      group.name));
    }
    append_all(members, named);
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  if (members.empty()) {
    throw InputError(group.location, fmt::format("the group '{}' has no member", group.name));
  }
  if (!addresses_.try_emplace(terms().atom(group.name), std::move(members)).second) {
    throw InputError(Diag::Duplicate, group.location,
                     fmt::format("'{}' is already the name of an agent or a group", group.name));
  }
}

std::string MultiAgentSystem::name_of(Word process) const {
  return process < size() ? setup_.members[process].name : "environment";
}

Context MultiAgentSystem::context(Word process, bool narrate) const {
  return {
      .terms = terms(),
      .self = process < size() ? names_[process] : Term{known::none},
      .agents = names_,
      .bounds = setup_.bounds,
      .narrate = narrate,
      .plan_log = &plan_log_,
      .groups = group_names_,
      .unborn = unborn_,
      .interleaves_freely = (scheduler_ == Scheduler::Free && !own_scheduler_) || processes() == 1,
      .tries_every_order = !keeps_ajpf_conventions_,
      .agents_come_and_go = agents_come_and_go_,
      .is_alone = processes() == 1 && !environment_traits_.has_inputs,
      .checks = checks_};
}

std::vector<Scope> MultiAgentSystem::scopes() const {
  std::vector<Scope> all;
  if (scheduler_ != Scheduler::Free || own_scheduler_) {
    all.push_back({Scope::Kind::Scheduler, own_scheduler_.value_or(bdi::name_of(scheduler_))});
  }
  const auto has_conventions = [](const Member& member) {
    return member.agent->traits().follows_ajpf;
  };
  if (keeps_ajpf_conventions_ && (scheduler_ != Scheduler::OnChange || own_scheduler_) &&
      (setup_.environment || std::ranges::any_of(setup_.members, has_conventions))) {
    all.push_back({Scope::Kind::AjpfConventions});
  }
  append_all(all, setup_.scopes);
  return all;
}

std::span<const AgentId> MultiAgentSystem::addressees(Term name) const {
  const auto found = addresses_.find(name);
  return found == addresses_.end() ? std::span<const AgentId>() : found->second;
}

bool MultiAgentSystem::is_group(Term name) const {
  const std::span<const AgentId> named = addressees(name);
  return !named.empty() && names_[named[0]] != name;
}

std::string MultiAgentSystem::text_of(const Letter& letter) const {
  const std::span<const AgentId> senders = addressees(letter.sender);
  const AgentId author = senders.empty() ? 0 : senders.front();
  return fmt::format("{} {}", terms().characters(letter.force),
                     agent(author).content_text(letter.content, context(author)));
}

Word MultiAgentSystem::intern(const Configuration& config) const {
  const Word id = configs_.intern(std::array{config.agent, config.local, config.mailbox,
                                             config.percepts, Word{config.stopped}});
  if (layout::config_of(layout::config_word(id, false)) != id) {
    throw Stopped(StopReason::States);
  }
  return id;
}

Configuration MultiAgentSystem::config(Word id) const {
  const std::span<const Word> words = configs_[id];
  return {words[0], words[1], words[2], words[3], words[4] != 0};
}

AtomId MultiAgentSystem::add_proposition(const Proposition& proposition) {
  const auto [place, is_new] =
      proposition_ids_.try_emplace(proposition, static_cast<AtomId>(propositions_.size()));
  if (is_new) {
    propositions_.push_back(proposition);
  }
  return place->second;
}

AtomId MultiAgentSystem::add_count(std::vector<Formula> operands, Word least) {
  const auto [place, is_new] = operand_list_ids_.try_emplace(
      Formula::make(Op::And, std::move(operands)), static_cast<Word>(operand_lists_.size()));
  if (is_new) {
    operand_lists_.push_back(place->first);
  }
  return add_proposition({.kind = Proposition::Kind::Count,
                          .agent = size(),
                          .least = least,
                          .operands = place->second});
}

}  // namespace doxa::bdi
