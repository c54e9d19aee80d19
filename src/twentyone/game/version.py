"""The release. A seed repeats within one version."""

VERSION = "0.2.0"
