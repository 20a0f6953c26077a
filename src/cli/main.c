#include "app/start.h"
#include "cli/cli.h"

int main(int argc, char **argv)
{
    g_auto(GStrv) given = gcz_app_init(argv);
    g_auto(GStrv) arguments = gcz_cli_respell(given);
    return gcz_cli_run(arguments);
}
