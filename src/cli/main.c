#include "app/start.h"
#include "cli/cli.h"

int main(int argc, char **argv)
{
    gcz_app_init();
    g_auto(GStrv) arguments = gcz_cli_respell(argv);
    return gcz_cli_run(arguments);
}
