#pragma once

#include <string>
#include <vector>

#include "doxa/lang/bdi/language.hpp"
#include "doxa/model/narrator.hpp"
#include "support/checking.hpp"
#include "support/doxa_process.hpp"

namespace doxa::bdi::testing {

using doxa::testing::Checked;
using doxa::testing::Settings;
using Flags = std::map<std::string, std::string>;

struct AgentText {
  std::string goals;
  std::string plans;
  std::string beliefs;
  std::string rules;
};

/// A .gwen file whose agents are called a, b, c and so on.
inline std::string gwen(const std::vector<AgentText>& agents) {
  std::string text = "GWENDOLEN\n";
  char name = 'a';
  for (const AgentText& agent : agents) {
    text += std::string(":name: ") + name++ + "\n:Initial Beliefs: " + agent.beliefs +
            "\n:Reasoning Rules: " + agent.rules + "\n:Initial Goals: " + agent.goals +
            "\n:Plans: " + agent.plans + "\n";
  }
  return text;
}

/// The same in EASS.
inline std::string eass(const std::vector<AgentText>& agents) {
  return "EASS" + gwen(agents).substr(std::string_view("GWENDOLEN").size());
}

/// An agent that performs `deeds` once.
inline AgentText doing(const std::string& deeds, const std::string& more_plans = {}) {
  return {"go [perform]", "+!go [perform] : {True} <- " + deeds + ";\n" + more_plans};
}

inline std::string psl_of(const std::vector<std::string>& properties) {
  std::string psl;
  int key = 0;
  for (const std::string& property : properties) {
    psl += std::to_string(++key) + ": " + property + "\n";
  }
  return psl;
}

/// What one run prints, with a bar between lines; or else the fault that it meets.
inline std::string printed_by(const Model& model) {
  const auto narrator = model.space().narrator();
  Stepper* const stepper = &narrator->stepper();
  Random random(1);
  State state = stepper->sample_initial(random).value();
  std::vector<std::string> lines = narrator->describe_start(state.data()).output;
  std::vector<Hazard> hazards;
  State next = state;
  for (int step = 0;
       step < 1000 && stepper->sample_step(state.data(), random, next.data(), hazards); ++step) {
    for (std::string& line : narrator->describe_step(state.data(), next.data()).output) {
      lines.push_back(std::move(line));
    }
    state = next;
  }
  std::string joined;
  for (const std::string& line : lines) {
    joined += (joined.empty() ? "" : "|") + line;
  }
  const auto obstacle = std::ranges::find_if(hazards, &Hazard::hides_steps);
  return obstacle == hazards.end() ? joined : obstacle->message;
}

/// A system with its files, which last as long as it does.
class Scenario {
 public:
  explicit Scenario(std::string program, const std::string& environment = {}, Flags flags = {})
      : program_(std::move(program)) {
    settings.flags = std::move(flags);
    if (!environment.empty()) {
      settings.flags["--env"] = folder_.write("world.env", environment);
    }
  }

  /// Checks properties in PSL.
  Checked check(const std::vector<std::string>& properties) {
    return check_psl(psl_of(properties));
  }

  Checked check_psl(const std::string& text) {
    Settings with_file = settings;
    with_file.property_files = {folder_.write("claims.psl", text)};
    return doxa::testing::check_text(file_name(), program_, with_file);
  }

  Checked lint() const { return doxa::testing::lint_text(file_name(), program_, settings); }

  /// A model of its own, with its own table of terms.
  Model& load() {
    const LoadRequest request{sources_.add(file_name(), program_), sources_, diagnostics_,
                              settings.parameters, settings.flags};
    const std::vector<Language> all = languages();
    std::vector<std::unique_ptr<Model>> loaded =
        std::ranges::find(all, is_eass() ? "eass" : "gwendolen", &Language::name)->load(request);
    if (loaded.empty()) {
      throw std::runtime_error(render(diagnostics_.all().front()));
    }
    return *models_.emplace_back(std::move(loaded.front()));
  }

  std::string printed() { return printed_by(load()); }

  Settings settings;

 private:
  bool is_eass() const { return program_.starts_with("EASS"); }
  std::string file_name() const { return is_eass() ? "system.eass" : "system.gwen"; }

  doxa::testing::ScratchFolder folder_;
  std::string program_;
  Sources sources_;
  Diagnostics diagnostics_;
  std::vector<std::unique_ptr<Model>> models_;
};

}  // namespace doxa::bdi::testing
