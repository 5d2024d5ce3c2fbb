#pragma once

#include "doxa/engine/prob/mdp/product.hpp"
#include "doxa/model/answer.hpp"

namespace doxa::prob_engine {

/// The process in which each state has only the policy's choice.
Mdp induced_chain(const Mdp& mdp, const Policy& policy);

/// A policy of the product as evidence: a controller for the model.
Evidence strategy_evidence(const Product& product, const Policy& policy,
                           const ExploredMdp& explored, explicit_engine::Explorer& explorer,
                           Budget& budget);

}  // namespace doxa::prob_engine
