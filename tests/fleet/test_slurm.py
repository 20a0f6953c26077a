"""Runs the scripts of data/slurm on a real slurmctld and a slurmd for each node. They have a
network namespace of their own, with nothing in it but loopback."""

import os
import re
import shlex
import subprocess

import pytest
from places import BUILD, ROOT, run, wait_until

NODES = ("n1", "n2", "n3", "n4")

CONFIGURATION = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket={folder}/munge
StateSaveLocation={folder}/state
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdSpoolDir={folder}/spool-%n
SlurmdPidFile={folder}/%n.pid
SlurmdParameters=config_overrides
SlurmctldDebug=error
SlurmdDebug=error
MailProg=/bin/true
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
GresTypes=gpu
NodeName=n[1-4] NodeHostname=localhost NodeAddr=127.0.0.1 Port=[17001-17004] Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES
"""

# The second address is for getaddrinfo(), which takes a host with only the first to have no IPv4.
ISOLATE = "ip link set lo up && ip address add 127.0.0.2 dev lo && hostname localhost"


class Cluster:
    def __init__(self, machine):
        self.machine = machine
        self.folder = machine.folder
        self.environment = {
            "PATH": f"{self.folder}:/usr/sbin:/usr/bin",
            "SLURM_CONF": str(self.folder / "slurm.conf"),
        }
        self.daemons = []
        holder = self.spawn("unshare", "--net", "--uts", "sh", "-c", f"{ISOLATE} && echo && cat")
        assert holder.stdout.readline()
        self.inside = ["nsenter", f"--target={holder.pid}", "--net", "--uts"]

    def spawn(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.daemons.append(subprocess.Popen(command, env=self.environment, **pipes))
        return self.daemons[-1]

    def script(self, name, text):
        path = self.machine.write(name, text)
        path.chmod(0o755)
        return path

    def give_gpus(self, faults):
        """Puts a gcudaz-cli on the PATH that finds two fake H100s, with each node's faults."""
        cases = "".join(f"{node}) fake='{fake}';; " for node, fake in faults.items())
        variables = shlex.join(f"{k}={v}" for k, v in self.machine.environment().items())
        self.script(
            "gcudaz-cli",
            f'#!/bin/sh\ncase $SLURMD_NODENAME in {cases}esac\nexec env {variables} GCZ_FAKE="'
            f'gpus=h100,h100;$fake" {shlex.quote(str(BUILD / "gcudaz-cli"))} "$@"\n',
        )

    def start(self, more=""):
        self.machine.write("slurm.conf", CONFIGURATION.format(folder=self.folder) + more)
        self.machine.write("gres.conf", "Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n")
        self.machine.write("key", os.urandom(64)).chmod(0o600)
        files = {"socket": "munge", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        options = [f"--{option}={self.folder / name}" for option, name in files.items()]
        self.spawn("munged", "--foreground", "--force", *options)
        wait_until((self.folder / "munge").exists, "munged")
        self.spawn(*self.inside, "slurmctld", "-D")
        for node in NODES:
            self.spawn(*self.inside, "slurmd", "-D", "-N", node)
        wait_until(lambda: set(self.nodes("%t").values()) <= {"idle", "drain"}, "the nodes")

    def stop(self):
        for daemon in reversed(self.daemons):
            daemon.kill()
            daemon.wait()

    def nodes(self, field):
        command = [*self.inside, "sinfo", "--noheader", "--Node", f"--format=%N {field}"]
        lines = run(*command, env=self.environment).stdout.splitlines()
        return dict(line.split(" ", 1) for line in lines)

    def run(self, *command):
        return subprocess.run(
            [*self.inside, *command], env=self.environment, cwd=self.folder, timeout=300
        ).returncode

    def check_nodes(self, count):
        """The job's exit code and output."""
        options = [f"--nodes={count}", "--gpus-per-node=2", "--wait", "--output=job"]
        code = self.run("sbatch", *options, ROOT / "data/slurm/check-nodes", "--duration=5")
        return code, (self.folder / "job").read_text()


@pytest.fixture
def cluster(machine):
    if os.geteuid() != 0:
        pytest.skip("slurmd and the namespace need root")
    cluster = Cluster(machine)
    yield cluster
    cluster.stop()


@pytest.mark.parametrize("count", [1, 2])
def test_healthy_nodes_pass(cluster, count):
    cluster.give_gpus({})
    cluster.start()
    code, output = cluster.check_nodes(count)
    assert code == 0, output
    assert "H100" in output
    assert len(list(cluster.folder.glob("gcudaz-1/n?.json"))) == count
    assert "H100" in (cluster.folder / "gcudaz-1/nodes.html").read_text()


def test_the_job_names_a_faulty_node_and_one_without_a_report(cluster):
    cluster.give_gpus({"n2": "1.corrupt=memory", "n4": "fail=cuInit:100"})
    cluster.start()
    code, output = cluster.check_nodes(4)
    assert code != 0
    assert set(re.findall(r"(n\d)\.json.*(?:Fail|Faulty)", output)) == {"n2"}, output
    assert "n4.json" in output
    assert "GPU" in (cluster.folder / "gcudaz-1/n4.log").read_text()


def test_only_a_faulty_node_is_drained(cluster):
    cluster.give_gpus(
        {
            "n1": "1.corrupt=fp64",
            "n2": "programs=1;0.load=95;0.slowdown=4;1.free_mib=3",
            "n3": "0.slowdown=1.5;1.fail=cuCtxCreate:46",
            "n4": "corrupt=memory",
        }
    )
    # The two settings that a site would change.
    text = (ROOT / "data/slurm/drain-if-faulty").read_text()
    text = text.replace("\nPATH=", f"\nPATH={cluster.folder}:")
    text = re.sub("(?m)^textfiles=.*", f"textfiles={cluster.folder}/$SLURMD_NODENAME", text)
    script = cluster.script("drain-if-faulty", text)
    program = cluster.script(
        "health",
        f"#!/bin/sh\ncd {cluster.folder}\n[ -e go ] && mkdir $SLURMD_NODENAME || exit\n"
        f"SLURM_CONF=$PWD/slurm.conf {script}\ntouch $SLURMD_NODENAME/done\n",
    )
    cluster.start(f"HealthCheckProgram={program}\nHealthCheckInterval=2\nHealthCheckNodeState=IDLE")
    assert cluster.run("scontrol", "update", "NodeName=n4", "State=DRAIN", "Reason=repair") == 0
    cluster.machine.write("go", "")
    wait_until(lambda: len(list(cluster.folder.glob("n?/done"))) == len(NODES), "the checks")

    assert cluster.nodes("%t %E") == {
        "n1": "drain gcudaz: GPU 1 faulty: run.failed",
        "n2": "idle none",
        "n3": "idle none",
        "n4": "drain repair",
    }
    for node, verdict in {"n2": "unjudged", "n3": "warning", "n4": "fault"}.items():
        assert f'verdict="{verdict}"}} 1' in (cluster.folder / node / "gcudaz.prom").read_text()
