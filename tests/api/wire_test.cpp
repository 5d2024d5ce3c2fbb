#include "doxa/driver/process/wire.hpp"

#include <gtest/gtest.h>

namespace doxa::testing {
namespace {

TEST(Wire, CarriesAnAnswerWholeAndWaitsForAllOfIt) {
  const Path linked{{{1, 2}, {3, 4}}, 1, {{0, 1, 1, {2, 5}, true}}, "note"};
  const Answer answer{
      Verdict::Violated,
      {Reason::Kind::PartWay, "why", {{Reason::Kind::TimeLimit, "3"}}},
      Vacuity{Vacuity::Kind::ImpossibleAtom, "p", "hint"},
      Evidence{{{}, linked}, {true, false}, Strategy{{1}, {{{7}, {2}, {0, 3}, true}}}},
      {{0.5, 0.25, 0.75, "1/2"}},
      {3},
      true};
  const std::string bytes = encode_message(NumberedAnswer{7, answer});
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    std::string_view part(bytes.data(), length);
    ASSERT_FALSE(decode_message(part));
  }
  const std::string two = bytes + encode_message(Finished{{Reason::Kind::TimeLimit}});
  std::string_view rest = two;
  const auto received = std::get<NumberedAnswer>(decode_message(rest).value());
  const Path& path = received.answer.evidence->paths.at(1);
  EXPECT_EQ(received.answer.reason, answer.reason);
  EXPECT_EQ(received.answer.evidence->strategy->rules.at(0).moves.at(1), 3U);
  EXPECT_EQ(received.property, 7U);
  EXPECT_EQ(path.states, linked.states);
  EXPECT_EQ(path.link->agents, linked.link->agents);
  EXPECT_EQ(received.answer.quantity->exact, "1/2");
  EXPECT_EQ(std::get<Finished>(decode_message(rest).value()).reason.kind, Reason::Kind::TimeLimit);
  EXPECT_TRUE(rest.empty());
}

}  // namespace
}  // namespace doxa::testing
