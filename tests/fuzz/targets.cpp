#include "fuzz/targets.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "doxa/api/replay.hpp"
#include "doxa/cli/arguments/advice.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/model/narrator.hpp"
#include "doxa/report/json.hpp"
#include "fuzz/java.hpp"

namespace doxa::fuzz {
namespace {

void render_all(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    render(diagnostic);
  }
}

/// A few random steps, since what a parser wrongly lets through tends to fail only when it runs.
void walk(const Subject& subject) {
  constexpr int steps = 3;
  const auto narrator = subject.model->space().narrator();
  Stepper* const stepper = &narrator->stepper();
  Random random(1);
  std::optional<State> state = stepper->sample_initial(random);
  for (int step = 0; state && step < steps; ++step) {
    if (narrator->load(narrator->save(state->data())) != state) {
      throw InternalError("a saved state does not load as itself");
    }
    narrator->describe(state->data());
    State next(state->size());
    std::vector<Hazard> hazards;
    if (!stepper->sample_step(state->data(), random, next.data(), hazards)) {
      return;
    }
    state = std::move(next);
  }
}

bool load_and_walk(ModelRequest request) {
  const LoadedFile file(std::move(request));
  render_all(file.diagnostics());
  for (const Subject& subject : file.subjects()) {
    for (const Property& property : subject.properties) {
      to_string(property.formula);
    }
  }
  if (!file.subjects().empty()) {
    walk(file.subjects().front());
  }
  return file.ok();
}

/// The input stands among the agent examples, so that it can name them.
bool read_model(const char* extension, const std::string& bytes) {
  return load_and_walk({std::string("examples/bdi/input.") + extension, bytes});
}

bool read_labs(const std::string& bytes) {
  // Whatever starts with an underscore on the line that declares the parameters gets a value.
  ModelRequest request{"input.labs", bytes};
  const std::size_t start = std::min(bytes.find("extern"), bytes.size());
  const std::string line = bytes.substr(start, bytes.find('\n', start) - start);
  for (std::size_t at = line.find('_'); at != std::string::npos;) {
    const std::size_t end = line.find_first_of(", ", at);
    request.inputs.parameters[line.substr(at, end - at)] = "3";
    at = line.find('_', end);
  }
  return load_and_walk(std::move(request));
}

/// An environment is only ever named by another file, so it has to be a file itself.
bool read_environment(const std::string& bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0) {
    throw std::runtime_error("cannot write a temporary file");
  }
  // The agents that the examples' environments name. The first one acts.
  ModelRequest request{"input.gwen",
                       "GWENDOLEN :name: scout :Initial Beliefs: :Initial Goals: go [perform] "
                       ":Plans: +!go [perform] : {True} <- step(1, 0), scan(X), estimate(Y);"};
  for (const char* agent : {"medic", "auctioneer", "manager", "near", "far", "clerk", "packer"}) {
    if (bytes.find(agent) != std::string::npos) {
      *request.text +=
          std::string(" :name: ") + agent + " :Initial Beliefs: :Initial Goals: :Plans:";
    }
  }
  request.inputs.flags["--env"] = "/dev/fd/" + std::to_string(fileno(file.get()));
  return load_and_walk(std::move(request));
}

/// A model that inputs are read against. Loading costs far more than reading a property, so it is
/// kept; but not for ever, since it remembers every atom and term that it meets.
struct Host {
  ModelRequest request;
  Sources texts;  ///< The vocabulary may keep locations in what it has read.
  std::unique_ptr<LoadedFile> file;
  std::size_t uses = 0;
};

/// The example at `path`, or null if it is no host.
Host* find_host(const std::string& path) {
  static std::map<std::string, Host> hosts = [] {
    std::map<std::string, Host> all;
    for (const char* model :
         {"examples/can/uav.can", "examples/can/courier.can", "examples/ispl/bit_transmission.ispl",
          "examples/ispl/matches.ispl", "examples/labs/philosophers.labs",
          "examples/omas/auction.omas", "examples/bdi/rescue.ail", "examples/bdi/mixed.ail"}) {
      all[model].request.path = model;
    }
    all["examples/labs/philosophers.labs"].request.inputs.parameters = {{"n", "3"},
                                                                        {"lefties", "0"}};
    // The seeds of evidence have schema 1.
    all["examples/bdi/rescue.ail"].request.inputs.flags = {{"--ajpf", ""}};
    return all;
  }();
  constexpr std::size_t uses_of_one_load = 500;
  const auto found = hosts.find(path);
  if (found == hosts.end()) {
    return nullptr;
  }
  Host& host = found->second;
  if (host.uses++ % uses_of_one_load == 0) {
    host.file = std::make_unique<LoadedFile>(host.request);
    host.texts = {};
  }
  if (!host.file->ok()) {
    throw std::runtime_error("cannot load " + path + "; run this in the project's root");
  }
  return &host;
}

/// With `as_lines`, one formula or sentence on each line, whatever the host's own format is.
bool read_properties(Host& host, const char* name, const std::string& bytes, bool as_lines) {
  Model& model = *host.file->subjects().front().model;
  Diagnostics diagnostics;
  try {
    const Source& source = host.texts.add(name, bytes);
    for (const Property& property : as_lines ? model.Model::read_properties(source, diagnostics)
                                             : model.read_properties(source, diagnostics)) {
      to_string(property.formula);
    }
  } catch (const InputError& error) {
    render(error.diagnostic());
    return false;
  } catch (const TooManyErrors&) {
    return false;
  }
  render_all(diagnostics.all());
  return !diagnostics.has_errors();
}

/// The first line is "# " and the path of the host.
bool read_requirements(const std::string& bytes) {
  const std::string first_line = bytes.substr(0, bytes.find('\n'));
  Host* host = first_line.starts_with("# ") ? find_host(first_line.substr(2)) : nullptr;
  return host != nullptr && read_properties(*host, "input.txt", bytes, true);
}

bool read_psl(const std::string& bytes) {
  const bool is_of_rescue = bytes.find("medic") != std::string::npos;
  Host* host = find_host(is_of_rescue ? "examples/bdi/rescue.ail" : "examples/bdi/mixed.ail");
  return read_properties(*host, "input.psl", bytes, false);
}

bool read_evidence(const std::string& bytes) {
  try {
    const Report saved = read_saved_report(Source("input.json", bytes));
    const Host* host = find_host(saved.model);
    return host != nullptr && count_misfits(replay(*host->file, saved)) == 0;
  } catch (const InputError& error) {
    render(error.diagnostic());
    return false;
  }
}

/// One word of a command line on each line. The command is only read, never carried out.
bool read_arguments(const std::string& bytes) {
  std::vector<std::string> words;
  // A word of a real command line ends at a zero byte.
  std::istringstream lines(bytes.substr(0, bytes.find('\0')));
  for (std::string word; std::getline(lines, word);) {
    words.push_back(word);
  }
  Invocation invocation;
  try {
    parse_invocation(words, invocation);
  } catch (const InputError& error) {
    std::vector<Diagnostic> diagnostics = {error.diagnostic()};
    add_advice(diagnostics, invocation);
    render_all(diagnostics);
    return false;
  }
  return true;
}

constexpr Target all_targets[] = {
    {"can", [](const std::string& bytes) { return read_model("can", bytes); }},
    {"ispl", [](const std::string& bytes) { return read_model("ispl", bytes); }},
    {"labs", read_labs},
    {"omas", [](const std::string& bytes) { return read_model("omas", bytes); }},
    {"gwendolen", [](const std::string& bytes) { return read_model("gwen", bytes); }},
    {"eass", [](const std::string& bytes) { return read_model("eass", bytes); }},
    {"agentspeak", [](const std::string& bytes) { return read_model("asl", bytes); }},
    {"goal", [](const std::string& bytes) { return read_model("gl", bytes); }},
    {"ail", [](const std::string& bytes) { return read_model("ail", bytes); }},
    {"jpf", [](const std::string& bytes) { return read_model("jpf", bytes); }},
    {"mas2j", [](const std::string& bytes) { return read_model("mas2j", bytes); }},
    {"jcm", [](const std::string& bytes) { return read_model("jcm", bytes); }},
    {"env", read_environment},
    {"java", read_java},
    {"properties", read_requirements},
    {"psl", read_psl},
    {"evidence", read_evidence},
    {"arguments", read_arguments},
};

}  // namespace

std::span<const Target> targets() {
  return all_targets;
}

const Target& target_named(std::string_view name) {
  const Target* found = std::ranges::find(all_targets, name, &Target::name);
  if (found == std::end(all_targets)) {
    throw std::invalid_argument("there is no fuzz target '" + std::string(name) + "'");
  }
  return *found;
}

}  // namespace doxa::fuzz
