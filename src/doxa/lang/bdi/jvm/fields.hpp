#pragma once

#include <vector>

#include "doxa/lang/bdi/field_test.hpp"
#include "doxa/lang/bdi/jvm/calls.hpp"
#include "doxa/model/story.hpp"

namespace doxa::bdi::jvm {

/// The fields of the environment's object in one heap.
class Fields {
 public:
  Fields(const Calls& calls, Terms& terms, java::HeapId heap)
      : calls_(calls), terms_(terms), heap_(heap) {}

  /// Each with its value; those of the user's own objects inside it come one by one.
  std::vector<Fact> describe() const;
  /// Of a packed FieldTest, or of the pattern in Fact(name) or Fact(name(value)). Throws a Fault.
  bool satisfies(Term pattern) const;
  /// Throws InputError if the pattern names no field, or can never fit it.
  void check(Term pattern, const Location& where) const;

 private:
  FieldTest test_of(Term pattern) const;
  Term value_at(Term path) const;
  std::string path_text(Term path) const;
  std::vector<std::string> names_at(std::string_view entry, Term path) const;
  void describe(std::vector<Term>& path, std::vector<Fact>& facts) const;

  const Calls& calls_;
  Terms& terms_;
  java::HeapId heap_;
};

}  // namespace doxa::bdi::jvm
