#pragma once

// The limits on Java programs. Those on their text, such as nesting, are in base/limits.hpp.

#include <cstddef>
#include <cstdint>

namespace doxa::java {

/// In one call by the host, along one path through its choices. Work on a string or an array
/// counts by its length.
inline constexpr std::int64_t max_instructions = 50'000'000;
inline constexpr std::uint32_t max_choices = 10'000;
/// These two count over all the runs of one call. A branch is a choice or an ending.
inline constexpr std::int64_t max_call_instructions = 1'000'000'000;
inline constexpr std::size_t max_call_branches = std::size_t{1} << 17;
/// Of the heaps at all those branches.
inline constexpr std::size_t max_call_words = std::size_t{1} << 27;
/// Of one choice without probabilities, such as among the things that a person can do.
inline constexpr std::uint32_t max_free_options = 512;
/// The runs that are followed of a call that is past one of these four.
inline constexpr std::size_t call_samples = 16;
/// Of one choice that a cast of a random double makes.
inline constexpr std::size_t max_cast_outcomes = 4096;
/// Applied one after another to a random double.
inline constexpr std::size_t max_random_operations = 64;
inline constexpr std::size_t max_call_depth = 10'000;
/// Of 4 bytes, in objects that can be reached.
inline constexpr std::size_t max_heap_words = std::size_t{1} << 24;
inline constexpr std::int32_t max_array_length = 1 << 22;
inline constexpr std::size_t max_string_length = std::size_t{1} << 20;

/// The files and folders among which the source of a project is sought.
inline constexpr std::size_t max_project_files = 100'000;
/// Of the trial run that finds where a thread's step can end. Past these the step is shorter.
inline constexpr std::int64_t max_trial_instructions = 1'000'000;
inline constexpr std::size_t max_trial_branches = 5000;
inline constexpr std::size_t max_trial_choices = 64;
/// That a thread may add to a step because they concern no other thread.
inline constexpr std::int64_t max_private_instructions = 5000;

/// With the libraries' classes, lambdas and types of array.
inline constexpr std::size_t max_classes = 5000;
inline constexpr std::size_t max_method_instructions = 100'000;
inline constexpr std::size_t max_method_registers = 4096;
inline constexpr std::size_t max_array_dimensions = 255;
inline constexpr std::size_t max_parameters = 255;
/// Also of the classes and interfaces that one class inherits from.
inline constexpr std::size_t max_inheritance_depth = 200;
/// Comparisons and substitutions of types, which nested generics can make exponential.
inline constexpr std::size_t max_type_steps = 5'000'000;

}  // namespace doxa::java
