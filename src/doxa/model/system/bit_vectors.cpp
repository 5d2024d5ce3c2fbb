#include "doxa/model/system/bit_vectors.hpp"

#include <algorithm>

namespace doxa {
namespace {

Bit bit_or_zero(const BitVectors::Bits& bits, std::size_t position) {
  return position < bits.size() ? bits[position] : Circuit::no;
}

}  // namespace

BitVectors::Bits BitVectors::constant(std::uint64_t value) {
  Bits bits;
  for (; value != 0; value >>= 1) {
    bits.push_back(Circuit::no.negated_if((value & 1) != 0));
  }
  return bits;
}

BitVectors::Bits BitVectors::resize(Bits bits, std::size_t width) {
  bits.resize(width, Circuit::no);
  return bits;
}

std::int64_t BitVectors::value_in(const Bits& bits, const std::vector<bool>& gates) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bits.size(); ++i) {
    value |= static_cast<std::uint64_t>(bits[i].value_in(gates)) << i;
  }
  return static_cast<std::int64_t>(value);
}

Bit BitVectors::equal(const Bits& left, const Bits& right) {
  Bits agreements(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < agreements.size(); ++i) {
    agreements[i] = !circuit_.differ(bit_or_zero(left, i), bit_or_zero(right, i));
  }
  return circuit_.all(agreements);
}

Bit BitVectors::less(const Bits& left, const Bits& right) {
  Bit below = Circuit::no;
  for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
    const Bit other = bit_or_zero(right, i);
    below = circuit_.if_then_else(circuit_.differ(bit_or_zero(left, i), other), other, below);
  }
  return below;
}

BitVectors::Bits BitVectors::if_then_else(Bit condition, const Bits& then, const Bits& otherwise) {
  Bits chosen(std::max(then.size(), otherwise.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = circuit_.if_then_else(condition, bit_or_zero(then, i), bit_or_zero(otherwise, i));
  }
  return chosen;
}

BitVectors::Bits BitVectors::add(const Bits& left, const Bits& right, std::size_t width) {
  return ripple(left, right, false, width);
}

BitVectors::Bits BitVectors::subtract(const Bits& left, const Bits& right, std::size_t width) {
  return ripple(left, right, true, width);
}

BitVectors::Bits BitVectors::ripple(const Bits& left, const Bits& right, bool subtracts,
                                    std::size_t width) {
  Bits sum(width);
  Bit carry = Circuit::no.negated_if(subtracts);
  for (std::size_t i = 0; i < width; ++i) {
    const Bit first = bit_or_zero(left, i);
    const Bit one_of_two = circuit_.differ(first, bit_or_zero(right, i).negated_if(subtracts));
    sum[i] = circuit_.differ(one_of_two, carry);
    if (i + 1 < width) {
      carry = circuit_.if_then_else(one_of_two, carry, first);
    }
  }
  return sum;
}

BitVectors::Bits BitVectors::multiply(const Bits& left, const Bits& right, std::size_t width) {
  Bits product(width, Circuit::no);
  for (std::size_t shift = 0; shift < std::min(right.size(), width); ++shift) {
    Bits row(shift, Circuit::no);
    for (std::size_t i = 0; i < left.size() && row.size() < width; ++i) {
      row.push_back(circuit_.both(left[i], right[shift]));
    }
    product = add(product, row, width);
  }
  return product;
}

std::pair<BitVectors::Bits, BitVectors::Bits> BitVectors::divide(const Bits& dividend,
                                                                 const Bits& divisor) {
  Bits quotient(dividend.size());
  Bits rest;
  for (std::size_t i = dividend.size(); i-- > 0;) {
    rest.insert(rest.begin(), dividend[i]);
    quotient[i] = !less(rest, divisor);
    rest = if_then_else(quotient[i], subtract(rest, divisor, rest.size()), rest);
    rest.resize(std::min(rest.size(), divisor.size()));
  }
  return {quotient, rest};
}

BitVectors::Bits BitVectors::select(const Bits& index, std::vector<Bits> options) {
  for (std::size_t level = 0; options.size() > 1; ++level) {
    std::vector<Bits> halved;
    for (std::size_t i = 0; i < options.size(); i += 2) {
      halved.push_back(i + 1 < options.size()
                           ? if_then_else(bit_or_zero(index, level), options[i + 1], options[i])
                           : options[i]);
    }
    options = std::move(halved);
  }
  return options.front();
}

}  // namespace doxa
