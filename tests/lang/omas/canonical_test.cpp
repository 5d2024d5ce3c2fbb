#include "doxa/lang/omas/canonical.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "support/random_scale.hpp"

namespace doxa::omas {
namespace {

constexpr unsigned members = 12;

Specification two_types_and_a_constant() {
  return {.types = {{}, {"P", true, {"c"}}, {"D"}}};
}

Tuple edge(Individual from, Individual to, RelationId relation = first_user_relation) {
  Tuple tuple(relation, from);
  tuple.set(1, to);
  return tuple;
}

std::vector<unsigned> shuffled(Random& random) {
  std::vector<unsigned> order(members);
  std::iota(order.begin(), order.end(), 1U);
  for (std::size_t i = 1; i < order.size(); ++i) {
    std::swap(order[i], order[random.below(i + 1)]);
  }
  return order;
}

/// In a union of permutations all members look alike to refinement, so the search has to work.
Tuples random_structure(Random& random) {
  Tuples tuples;
  for (std::uint64_t layer = random.below(3); layer < 3; ++layer) {
    const std::vector<unsigned> image = shuffled(random);
    const TypeId type = random.one_in(4) ? 2 : 1;
    for (unsigned i = 0; i < members; ++i) {
      tuples.push_back(edge(individual(1, i + 1), individual(type, image[i])));
      tuples.push_back(edge(individual(type, image[i]), individual(1, i + 1)));
    }
  }
  while (random.one_in(3)) {
    tuples.push_back(
        edge(individual(1, 0), individual(1, 1 + random.below(members)), first_user_relation + 1));
  }
  make_set(tuples);
  return tuples;
}

TEST(Canonical, IsARenamingThatNoRenamingChanges) {
  const Specification specification = two_types_and_a_constant();
  Canonicaliser canonicaliser(specification);
  for (std::uint64_t seed = 0; seed < 500 * random_scale(); ++seed) {
    Random random(seed);
    const Tuples tuples = random_structure(random);
    const Tuples canonical = canonicaliser.canonical(tuples);
    Renaming renaming;
    IndividualSet images;
    for (const auto& [who, name] : canonicaliser.last_renaming()) {
      ASSERT_TRUE(type_of(who) == type_of(name) && !images[name] &&
                  !specification.is_constant(name));
      images.set(renaming[who] = name);
    }
    Tuples renamed;
    renaming.apply(tuples, renamed);
    ASSERT_TRUE(renamed == canonical) << seed;

    for (const TypeId type : {1, 2}) {
      const std::vector<unsigned> image = shuffled(random);
      for (unsigned i = 0; i < members; ++i) {
        renaming[individual(type, i + 1)] = individual(type, image[i] + 20);
      }
    }
    renaming.apply(tuples, renamed);
    ASSERT_TRUE(canonicaliser.canonical(renamed) == canonical) << seed;
  }
}

TEST(Canonical, CountsTheGraphsOnFiveVertices) {
  const Specification specification = two_types_and_a_constant();
  Canonicaliser canonicaliser(specification);
  std::vector<Tuples> classes;
  for (unsigned graph = 0; graph < 1024; ++graph) {
    Tuples tuples;
    for (unsigned from = 0, bit = 0; from < 5; ++from) {
      for (unsigned to = 0; to < from; ++to) {
        if ((graph >> bit++ & 1) != 0) {
          tuples.push_back(edge(individual(2, from), individual(2, to)));
          tuples.push_back(edge(individual(2, to), individual(2, from)));
        }
      }
    }
    classes.push_back(canonicaliser.canonical(tuples));
  }
  make_set(classes);
  EXPECT_EQ(classes.size(), 34U);
}

TEST(Canonical, DoesNotTryEveryOrderOfLikePairs) {
  const Specification specification = two_types_and_a_constant();
  Tuples tuples;
  for (unsigned i = 1; i <= 25; ++i) {
    tuples.push_back(edge(individual(1, i), individual(2, i)));
  }
  EXPECT_EQ(Canonicaliser(specification).canonical(tuples).size(), tuples.size());
}

}  // namespace
}  // namespace doxa::omas
