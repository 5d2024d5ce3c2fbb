#include <gtest/gtest.h>

#include "doxa/base/scanner.hpp"

namespace doxa {
namespace {

using namespace std::string_literals;

std::vector<std::string> words_of(const std::string& text, Diagnostics& diagnostics) {
  const Source source("test", text);
  const ScannerRules rules{.symbols = {"<", "<-", ".", ".."},
                           .line_comments = {"//"},
                           .block_comments = true,
                           .quotes = "\"",
                           .escapes = true,
                           .number = match_decimal};
  std::vector<std::string> words;
  for (const Token& token : tokenize(source, rules, diagnostics)) {
    words.emplace_back(token.text);
  }
  words.pop_back();
  return words;
}

TEST(Source, ReadsUtf8HoweverItsLinesEnd) {
  for (const std::string& bytes :
       {"a\n\xC3\xA9"s, "\xEF\xBB\xBF\x61\r\n\xC3\xA9"s, "a\r\xC3\xA9"s}) {
    EXPECT_EQ(Source("test", bytes).text(), "a\n\xC3\xA9");
  }
}

TEST(Source, RefusesUtf16) {
  for (const std::string& bytes : {"\xFF\xFE\x61\0"s, "\xFE\xFF\0a"s, "a\0\r\0"s}) {
    EXPECT_THROW(Source("test", bytes), InputError);
  }
}

TEST(Scanner, TakesOtherEncodingsOnlyInComments) {
  Diagnostics diagnostics;
  EXPECT_EQ(words_of("a // \xE9\n/* \xE9\xFF*/ b // \xF0", diagnostics), (std::vector{"a"s, "b"s}));
  EXPECT_EQ(words_of("\"\uFFFD\"", diagnostics), std::vector{"\"\uFFFD\""s});
  EXPECT_FALSE(diagnostics.has_errors());
  EXPECT_THROW(words_of("\"caf\xE9\"", diagnostics), InputError);
  EXPECT_THROW(words_of("a\xA0 b", diagnostics), InputError);
}

TEST(Source, RefusesBinaryAndMissingFiles) {
  EXPECT_THROW(Source("test", "\x7F\x45LF\0\0"s), InputError);
  EXPECT_THROW(Sources().read("no/such/file"), InputError);
  EXPECT_THROW(Sources().read("."), InputError);
}

TEST(Source, CountsColumnsAlongALongLine) {
  std::string text = "\u00E9\n";
  for (int i = 0; i < 255; ++i) {
    text += "\u20AC";
  }
  const Source source("test", text);
  for (std::uint32_t i = 0; i <= 255; ++i) {
    EXPECT_EQ(source.at(3 + 3 * i).column(), i + 1);
  }
}

TEST(Source, TrimsEveryKindOfSpace) {
  const Source source("test", "'\u00A0 a b\u2009\t\u00A0");
  const Location text = source.at(0, source.text().size()).part(1);
  EXPECT_EQ(text.trimmed().text(), "a b");
  EXPECT_EQ(text.part(0, 3).trimmed().length, 0U);
}

TEST(Diagnostics, ShowsTheLineAndACaretByCharacters) {
  const Source source("a.can", "one\n\xC3\xA9 two\n");
  EXPECT_EQ(render(make_diagnostic(Diag::Syntax, Severity::Error, source.at(7, 3), "bad", "try")),
            "a.can:2:3: error: bad\n    2 | \xC3\xA9 two\n      |   ^~~\n  hint: try\n");
}

TEST(Diagnostics, SuggestsOnlyNearNames) {
  const std::vector<std::string> names = {"storage_free", "ram_free"};
  EXPECT_EQ(did_you_mean("ram_fere", names), "did you mean 'ram_free'?");
  EXPECT_EQ(did_you_mean("battery", names), "");
}

TEST(Scanner, TakesTheLongestToken) {
  Diagnostics diagnostics;
  const std::vector<std::string> expected = {"a", "<-", "1", "..", "2.5e-3", ".", R"("x\"y")"};
  EXPECT_EQ(words_of("a<-1..2.5e-3. /* b */\u00A0\"x\\\"y\" // c", diagnostics), expected);
  EXPECT_FALSE(diagnostics.has_errors());
}

TEST(Scanner, ReportsWhatItCannotRead) {
  for (const char* text : {"a ? b", "/* open", "\"open", "\u201Cx"}) {
    Diagnostics diagnostics;
    words_of(text, diagnostics);
    EXPECT_TRUE(diagnostics.has_errors()) << text;
  }
}

}  // namespace
}  // namespace doxa
