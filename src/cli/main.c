#include "cli/cli.h"

int main(int argc, char **argv)
{
    gcz_cli_init();
    g_auto(GStrv) arguments = gcz_cli_respell(argv);
    return gcz_cli_run(arguments);
}
