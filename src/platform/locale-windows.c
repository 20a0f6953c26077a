/* This C library has one locale for all threads. So it stays "C", with decimal points in every
 * language, and the linker sends gettext's calls here, where a thread can opt out of them. */
#include "platform/locale.h"

#include "config.h"
#include "platform/handles-windows.h"

#include <glib/gi18n.h>

static _Thread_local int english_scopes;

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker chooses these names. */
char *__real_libintl_gettext(const char *text);
char *__wrap_libintl_gettext(const char *text);
char *__real_libintl_ngettext(const char *one, const char *many, unsigned long count);
char *__wrap_libintl_ngettext(const char *one, const char *many, unsigned long count);
extern __typeof__(g_dpgettext) *__real___imp_g_dpgettext;

char *__wrap_libintl_gettext(const char *text)
{
    return english_scopes > 0 ? (char *)text : __real_libintl_gettext(text);
}

char *__wrap_libintl_ngettext(const char *one, const char *many, unsigned long count)
{
    return english_scopes > 0 ? (char *)(count == 1 ? one : many)
                              : __real_libintl_ngettext(one, many, count);
}

static const char *translate_in_context(const char *domain, const char *text, gsize start)
{
    return english_scopes > 0 ? text + start : __real___imp_g_dpgettext(domain, text, start);
}

__typeof__(g_dpgettext) *__wrap___imp_g_dpgettext = translate_in_context;
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

/* By itself gettext would follow the region's formats, not the language that Windows shows. */
static void adopt_display_language(void)
{
    wchar_t name[LOCALE_NAME_MAX_LENGTH];
    if (LCIDToLocaleName(GetUserDefaultUILanguage(), name, G_N_ELEMENTS(name), 0) == 0)
        return;
    g_autofree char *language = gcz_narrow(name);
    g_autofree char *locale = g_strconcat(g_strdelimit(language, "-", '_'), ".UTF-8", NULL);
    g_setenv("LANG", locale, FALSE);
}

void gcz_platform_adopt_locale(const char *translations)
{
    adopt_display_language();
    g_autofree wchar_t *folder = gcz_wide(translations);
    wbindtextdomain(GETTEXT_PACKAGE, folder);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

char *gcz_platform_to_terminal(const char *text)
{
    return g_strdup(text);
}

GczEnglish gcz_english_begin(void)
{
    english_scopes++;
    return (GczEnglish){.plain = &english_scopes};
}

void gcz_english_end(GczEnglish *english)
{
    english_scopes -= english->plain != NULL;
}
