#include "doxa/lang/bdi/jacamo/packaged_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::bdi::jacamo {
namespace {

struct PackagedFile {
  std::string_view path;  ///< Inside the jar.
  std::string_view name;
  std::string_view text;
};

/// The action joins and focuses in turn, and tries again as JaCaMo's plans do: see Arrival.java.
constexpr std::string_view artifact_plans = R"(
@jcm_arrive[atomic] +!jcm::focus_env_art(Places, Tries) <- jcm::focus_env_art(Places, Tries).

focused(Workspace, Name[artifact_type(Class)], Id)[hide_in_mind_inspector]
  :- focusing(Id, Name, Class, _, Workspace, _).
joined(Workspace, Id)[hide_in_mind_inspector] :- joinedWsp(Id, Workspace, _).
)";

constexpr std::string_view organisation_plans = R"(
@jcm_schemes +schemes(_)[artifact_name(_), workspace(_, _)] <- use_moise_organisation.
@jcm_roles +!jcm::initial_roles(_, _) <- use_moise_organisation.
@jcm_board +!jcm::focus_orgBoard(_, _) <- use_moise_organisation.
)";

constexpr std::string_view obedient_plans = R"(
@jcm_obey +obligation(Agent, _, _, _)[artifact_id(_)] : .my_name(Agent) <- use_moise_organisation.
@jcm_shrug +obligation(Agent, _, Duty, _) : .my_name(Agent) <- .print("I have no plan for ", Duty).
@jcm_fulfil +!fulfill_obligation(_, _, _, _) <- use_moise_organisation.
@jcm_satisfied -obligation(Agent, _, satisfied(_, _), _) : .my_name(Agent)
  <- use_moise_organisation.
@jcm_done -obligation(Agent, _, done(_, _, Agent), _) : .my_name(Agent) <- use_moise_organisation.
)";

constexpr PackagedFile packaged_files[] = {
    {"/templates/common-cartago.asl", "(common-cartago.asl)", artifact_plans},
    {"/templates/common-moise.asl", "(common-moise.asl)", organisation_plans},
    {"/templates/org-obedient.asl", "(org-obedient.asl)", obedient_plans},
    {"/asl/org-obedient.asl", "(org-obedient.asl)", obedient_plans}};

constexpr std::string_view jar_names[] = {"$jacamo", "$jacamoJar", "$moise", "$moiseJar"};

}  // namespace

const Source* packaged_file(std::string_view name, const Location& named_at, Sources& sources) {
  const std::string_view jar = name.substr(0, name.find('/'));
  if (!contains(jar_names, jar)) {
    return nullptr;
  }
  const auto* file =
      std::ranges::find(packaged_files, name.substr(jar.size()), &PackagedFile::path);
  if (file == std::end(packaged_files)) {
    throw InputError(Diag::Unsupported, named_at, fmt::format("doxa does not have '{}'", name),
                     "it has common-cartago.asl, common-moise.asl and org-obedient.asl");
  }
  const Source* known = sources.find(file->name);
  return known != nullptr ? known : &sources.add(std::string(file->name), file->text);
}

bool is_packaged(std::string_view source_name) {
  return contains(packaged_files, source_name, &PackagedFile::name);
}

}  // namespace doxa::bdi::jacamo
