"""The release. A seed repeats within one version."""

VERSION = "0.1.0"
