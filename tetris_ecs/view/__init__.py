"""Drawing and sound. Both watch boards, and neither changes one."""
