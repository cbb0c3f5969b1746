"""What each accelerator library reports in a CPU build."""
