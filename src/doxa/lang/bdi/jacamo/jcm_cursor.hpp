#pragma once

#include <functional>

#include "doxa/base/scanner.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"

namespace doxa::bdi::jacamo {

/// The phrases of a .jcm file. Each member throws InputError if its own is not there.
class JcmCursor {
 protected:
  JcmCursor(const Source& source, const LoadRequest& request);

  Location word(std::string_view what);
  /// A key with its colon.
  bool accept_key(std::string_view key);
  /// Its items are parted by commas or by line ends, and it goes on up to the next key.
  void list(const std::function<void()>& read_item);
  /// JaCaMo joins the pieces of a path, whatever blanks lie between them.
  Location path();
  /// A name with what follows it in brackets; or a number, a string or a list.
  Location term(std::string_view what);
  agentspeak::NamedClass named_class();

  const LoadRequest& request_;
  TokenCursor tokens_;

 private:
  bool at_new_line() const;
  /// As JaCaMo hands it on: a list has a blank after each comma, and a structure has none.
  std::string parameter();
};

}  // namespace doxa::bdi::jacamo
