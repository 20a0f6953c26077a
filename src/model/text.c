#include "model/text.h"

#include <glib/gi18n.h>

static gboolean steers(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR || type == G_UNICODE_FORMAT ||
           character == 0xfffe || character == 0xffff;
}

char *gcz_text_clean(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_new(NULL);
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(clean, steers(character) ? ' ' : character);
    }
    return g_string_free(clean, FALSE);
}

char *gcz_text_cap(const char *text, guint most)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;
    if (valid == NULL || (gsize)g_utf8_strlen(valid, -1) <= most)
        return g_steal_pointer(&valid);
    *g_utf8_offset_to_pointer(valid, most - 1) = '\0';
    return g_strconcat(valid, "…", NULL);
}

char *gcz_text_translate_parts(const char *text, const char *separator, const char *joiner)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    GString *joined = g_string_new(NULL);
    for (char **part = parts; *part != NULL; part++) {
        /* gettext answers an empty string with the catalogue's header. */
        if (**part == '\0')
            continue;
        g_autofree char *clean = gcz_text_clean(_(*part));
        gcz_text_append_item(joined, joiner, clean);
    }
    return g_string_free(joined, FALSE);
}

void gcz_text_append_item(GString *list, const char *joiner, const char *item)
{
    if (list->len > 0)
        g_string_append(list, joiner);
    g_string_append(list, item);
}

gsize gcz_text_columns(const char *text)
{
    gsize columns = 0;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_iszerowidth(character))
            columns += g_unichar_iswide(character) ? 2 : 1;
    }
    return columns;
}

void gcz_text_append_wrapped(GString *out, const char *indent, const char *text)
{
    const gsize limit = 92;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    gsize used = 0;
    for (char **word = words; *word != NULL; word++) {
        gsize columns = gcz_text_columns(*word);
        if (used > 0 && used + 1 + columns > limit) {
            g_string_append_c(out, '\n');
            used = 0;
        }
        g_string_append_printf(out, "%s%s", used > 0 ? " " : indent, *word);
        used += 1 + columns;
    }
    g_string_append_c(out, '\n');
}
