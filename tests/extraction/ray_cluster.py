"""Runs two Ray nodes on 127.0.0.1, and prints their address. It ends with its standard input."""

import sys
from unittest.mock import patch

from ray._private.node import Node
from ray.cluster_utils import Cluster

# With no count given, Ray looks for TPUs, and asks a cloud's metadata service about any it finds.
NODE = {"node_ip_address": "127.0.0.1", "num_cpus": 1, "resources": {"TPU": 0}}

cluster = Cluster(enable_token_auth=False)
try:
    # Even with the dashboard and usage statistics off, this process asks those services too.
    with patch.object(Node, "start_api_server"):
        cluster.add_node(**NODE, include_dashboard=False, temp_dir=sys.argv[1])
    cluster.add_node(**NODE, temp_dir=sys.argv[1])
    print(cluster.address, flush=True)
    sys.stdin.read()
finally:
    cluster.shutdown()
