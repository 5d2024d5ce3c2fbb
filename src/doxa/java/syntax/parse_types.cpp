#include <algorithm>
#include <array>

#include "doxa/base/limits.hpp"
#include "doxa/java/limits.hpp"
#include "doxa/java/syntax/parser.hpp"

namespace doxa::java {

Node* Parser::make(Syntax kind, const Location& location, Parts parts, std::string_view name) {
  Node* node = unit_.nodes.add(Node{.kind = kind, .name = name, .location = location});
  node->parts.reserve(parts.size());
  for (const Node* part : parts) {
    add(node, part);
  }
  return node;
}

void Parser::add(Node* parent, const Node* part) {
  parent->parts.push_back(part);
  if (part != nullptr && part->height >= parent->height) {
    parent->height = part->height + 1;
    check_nesting(parent->height, parent->location);
  }
}

std::string_view Parser::identifier(std::string_view what) {
  if (!is_identifier(peek())) {
    fail_expected(what);
  }
  const Token& token = next();
  if (token.text.find('\\') == std::string_view::npos) {
    return token.text;
  }
  const Source quoted("", '"' + std::string(token.text) + '"');
  try {
    return unit_.decoded_names.emplace_back(
        from_utf16(decode_text(quoted.at(0, quoted.text().size()))));
  } catch (const InputError& error) {
    throw InputError(Diag::Syntax, token.location, error.what());
  }
}

std::string Parser::qualified_name() {
  std::string name(identifier("a name"));
  while (at(".") && !peek(1).is("*")) {
    next();
    name.append(".").append(identifier("a name"));
  }
  return name;
}

std::size_t Parser::skip_annotations(std::size_t ahead) const {
  while (peek(ahead).is("@") && is_identifier(peek(ahead + 1))) {
    ahead += 2;
    while (peek(ahead).is(".") && is_identifier(peek(ahead + 1))) {
      ahead += 2;
    }
    for (int open = 0; (open > 0 || peek(ahead).is("(")) && peek(ahead).kind != TokenKind::End;) {
      open += peek(ahead).is("(") ? 1 : peek(ahead).is(")") ? -1 : 0;
      ++ahead;
      if (open == 0) {
        break;
      }
    }
  }
  return ahead;
}

std::uint32_t Parser::annotations() {
  std::uint32_t flags = 0;
  for (std::size_t left = skip_annotations(0); left > 0; --left) {
    const Token& token = next();
    flags |= token.is("Weak") ? flag::is_weak : token.is("Override") ? flag::is_override : 0;
    flags |= token.is("Inert") ? flag::is_inert : 0;
    flags |= token.is("Atomic") ? flag::is_atomic : token.is("Untraced") ? flag::is_untraced : 0;
  }
  return flags;
}

std::optional<std::uint32_t> Parser::modifier_flag(std::string_view word) {
  using Modifier = std::pair<std::string_view, std::uint32_t>;
  static constexpr auto words = std::to_array<Modifier>({{"public", flag::is_public},
                                                         {"private", flag::is_private},
                                                         {"static", flag::is_static},
                                                         {"final", flag::is_final},
                                                         {"protected", flag::is_protected},
                                                         {"abstract", flag::is_abstract},
                                                         {"native", flag::is_native},
                                                         {"default", flag::is_default},
                                                         {"synchronized", flag::is_synchronized},
                                                         {"transient", 0},
                                                         {"volatile", 0},
                                                         {"strictfp", 0}});
  const auto* found = std::ranges::find(words, word, &Modifier::first);
  return found == words.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t Parser::modifiers() {
  std::uint32_t flags = 0;
  while (true) {
    flags |= annotations();
    if (const auto bit = modifier_flag(peek().text)) {
      flags |= *bit;
    } else if (at("non") && peek(1).is("-") && peek(2).is("sealed")) {
      rewind(position() + 2);
    } else if (!at("sealed") || is_identifier(peek(1)) || peek(1).text.size() < 5) {
      return flags;
    }
    next();
  }
}

std::size_t Parser::skip_type_arguments(std::size_t ahead) const {
  std::size_t open = 0;
  do {
    ahead = skip_annotations(ahead);
    const Token& token = peek(ahead++);
    if (token.is("<")) {
      ++open;
    } else if (token.is(">")) {
      --open;
    } else if (!token.is(",") && !token.is(".") && !token.is("?") && !token.is("[") &&
               !token.is("]") && !token.is("extends") && !token.is("super") &&
               !is_identifier(token) && !is_primitive_name(token.text)) {
      return 0;
    }
  } while (open > 0 && open <= max_nesting);
  return ahead;
}

std::size_t Parser::skip_type(std::size_t ahead) const {
  ahead = skip_annotations(ahead);
  if (is_primitive_name(peek(ahead).text)) {
    ++ahead;
  } else {
    while (true) {
      if (!is_identifier(peek(ahead))) {
        return 0;
      }
      ahead = peek(ahead + 1).is("<") ? skip_type_arguments(ahead + 1) : ahead + 1;
      if (ahead == 0) {
        return 0;
      }
      if (!peek(ahead).is(".") || !is_identifier(peek(skip_annotations(ahead + 1)))) {
        break;
      }
      ahead = skip_annotations(ahead + 1);
    }
  }
  for (std::size_t open = 0;
       peek(open = skip_annotations(ahead)).is("[") && peek(open + 1).is("]");) {
    ahead = open + 2;
  }
  return ahead;
}

Node* Parser::type() {
  return dimensions(element_type());
}

Node* Parser::element_type() {
  const Nested nested(*this);
  annotations();
  if (is_primitive_name(peek().text)) {
    const Token& word = next();
    return make(Syntax::PrimitiveType, word.location, {}, word.text);
  }
  Node* named = nullptr;
  do {
    annotations();
    const Location where = peek().location;
    named = make(Syntax::NamedType, where, {named}, identifier("a type"));
    if (at("<")) {
      type_arguments(named);
    }
  } while (at(".") && is_identifier(peek(skip_annotations(1))) && accept("."));
  return named;
}

Node* Parser::dimensions(Node* element) {
  std::size_t count = 0;
  for (std::size_t open = 0; peek(open = skip_annotations(0)).is("[") && peek(open + 1).is("]");) {
    check_count(++count, max_array_dimensions, "dimensions of an array", peek().location);
    if (element->name == "void") {
      throw InputError(Diag::Syntax, element->location, "there are no arrays of void");
    }
    rewind(position() + open + 2);
    element = make(Syntax::ArrayType, element->location, {element});
  }
  return element;
}

Node* Parser::types(std::string_view separator) {
  Node* all = list();
  do {
    add(all, type());
  } while (accept(separator));
  return all;
}

void Parser::type_arguments(Node* owner) {
  expect("<");
  if (accept(">")) {
    owner->flags |= flag::is_diamond;
    return;
  }
  do {
    annotations();
    const Location where = peek().location;
    if (!accept("?")) {
      add(owner, type());
    } else if (at("extends") || at("super")) {
      const std::string_view direction = next().text;
      add(owner, make(Syntax::Wildcard, where, {type()}, direction));
    } else {
      add(owner, make(Syntax::Wildcard, where, {nullptr}));
    }
  } while (accept(","));
  expect(">", "after the type arguments");
}

Node* Parser::type_parameters() {
  Node* all = list();
  if (!accept("<")) {
    return all;
  }
  do {
    annotations();
    const Location where = peek().location;
    Node* parameter = make(Syntax::TypeParameter, where, {}, identifier("a type parameter"));
    for (bool more = accept("extends"); more; more = accept("&")) {
      add(parameter, type());
    }
    add(all, parameter);
  } while (accept(","));
  expect(">", "after the type parameters");
  return all;
}

}  // namespace doxa::java
