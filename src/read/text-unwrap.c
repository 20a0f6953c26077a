#include "read/readers.h"

#include <glib.h>

/* Takes `text`. None of the patterns can backtrack, so the work is linear. */
static char *replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *before = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    char *after = g_regex_replace_literal(regex, before, -1, 0, replacement, 0, NULL);
    return after != NULL ? after : g_steal_pointer(&before);
}

static char *strip_html(char *text)
{
    static const char *const steps[][2] = {
        {"</?(?:br|p|tr|h\\d|div|table|pre|title|li)\\b[^<>]*+>", "\n"},
        {"</?t[dh]\\b[^<>]*+>", " "},
        {"<[/!?a-z][^<>]*+>", ""},
        {"&(?:nbsp|#160|#xa0|#0?9);", " "},
        {"&lt;", "<"},
        {"&gt;", ">"},
        {"&quot;", "\""},
        {"&amp;", "&"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++)
        text = replace(text, steps[i][0], steps[i][1]);
    return text;
}

char *gcz_text_unwrap(const char *text)
{
    char *plain = g_strdup(text);
    if (g_regex_match_simple("</(?:td|p|pre|div)>|<br ?/?>", text, G_REGEX_RAW | G_REGEX_CASELESS,
                             0))
        plain = strip_html(plain);
    plain = replace(plain, "\r\n?", "\n");
    /* A byte-order mark, a zero-width space, a terminal's colours, and Markdown's bold and code. */
    plain = replace(plain, "\xef\xbb\xbf|\xe2\x80\x8b|\033\\[[0-9;]*+m|\\*\\*|`", "");
    /* No-break and typographic spaces, and the tags of forums. */
    plain = replace(plain,
                    "\xc2\xa0|\xe2\x80[\x80-\x8a\xaf]|\xe3\x80\x80|"
                    "\\[/?(?:[biu]|url|code|quote|pre|spoiler|font|size|color)(?:=[^][]*+)?\\]",
                    " ");
    /* Quote marks and the bars of a Markdown table. */
    return replace(plain, "(?<![^ \t\n])(?:>++|\\|(?![^ \t\n]))", " ");
}
