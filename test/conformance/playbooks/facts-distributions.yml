about: "Each distribution's release files give Ansible's name, family and versions."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
before: rm -f /usr/bin/lsb_release /usr/lib/os-release
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - include_tasks: one.yml
        loop: [debian-13, debian-sid, raspbian-11, ubuntu-24.04, mint-22, pop-22.04, kali, rhel-9, centos-7, stream-9, rocky-9, alma-9, oracle-9, fedora-41, amazon-2, amazon-2023, sles-15, leap-15, tumbleweed, arch, manjaro, alpine-3.21, gentoo, unknown]
  one.yml: |
    - raw: rm -f /etc/*-release /etc/debian_version; cp {{ item }}/* /etc
    - setup: {gather_subset: ['!all', '!min', distribution, lsb]}
      register: r
    - raw: printf '%s\n' {{ [item, r.ansible_facts] | to_json(sort_keys=true) | replace('ansible_', '') | quote }} >> log
  debian-13/os-release: "NAME=\"Debian GNU/Linux\"\nVERSION=\"13 (trixie)\"\nID=debian\nVERSION_ID=\"13\"\nVERSION_CODENAME=trixie\nPRETTY_NAME=\"Debian GNU/Linux 13 (trixie)\"\n"
  debian-13/debian_version: "13.1\n"
  debian-sid/os-release: "NAME=\"Debian GNU/Linux\"\nID=debian\nVERSION_CODENAME=forky\nPRETTY_NAME=\"Debian GNU/Linux forky/sid\"\n"
  debian-sid/debian_version: "forky/sid\n"
  raspbian-11/os-release: "NAME=\"Raspbian GNU/Linux\"\nVERSION=\"11 (bullseye)\"\nID=raspbian\nID_LIKE=\"debian\"\nVERSION_ID=\"11\"\nVERSION_CODENAME=bullseye\nPRETTY_NAME=\"Raspbian GNU/Linux 11 (bullseye)\"\n"
  raspbian-11/debian_version: "11.9\n"
  ubuntu-24.04/os-release: "NAME=\"Ubuntu\"\nVERSION=\"24.04.2 LTS (Noble Numbat)\"\nID=ubuntu\nID_LIKE=\"debian\"\nVERSION_ID=\"24.04\"\nVERSION_CODENAME=noble\nPRETTY_NAME=\"Ubuntu 24.04.2 LTS\"\nUBUNTU_CODENAME=noble\n"
  ubuntu-24.04/debian_version: "trixie/sid\n"
  ubuntu-24.04/lsb-release: "DISTRIB_ID=Ubuntu\nDISTRIB_RELEASE=24.04\nDISTRIB_CODENAME=noble\nDISTRIB_DESCRIPTION=\"Ubuntu 24.04.2 LTS\"\n"
  mint-22/os-release: "NAME=\"Linux Mint\"\nVERSION=\"22.1 (Xia)\"\nID=linuxmint\nID_LIKE=\"ubuntu debian\"\nVERSION_ID=\"22.1\"\nVERSION_CODENAME=xia\nPRETTY_NAME=\"Linux Mint 22.1\"\nUBUNTU_CODENAME=noble\n"
  mint-22/debian_version: "trixie/sid\n"
  mint-22/lsb-release: "DISTRIB_ID=LinuxMint\nDISTRIB_RELEASE=22.1\nDISTRIB_CODENAME=xia\nDISTRIB_DESCRIPTION=\"Linux Mint 22.1 Xia\"\n"
  pop-22.04/os-release: "NAME=\"Pop!_OS\"\nVERSION=\"22.04 LTS\"\nID=pop\nID_LIKE=\"ubuntu debian\"\nVERSION_ID=\"22.04\"\nVERSION_CODENAME=jammy\nPRETTY_NAME=\"Pop!_OS 22.04 LTS\"\n"
  pop-22.04/debian_version: "bookworm/sid\n"
  pop-22.04/lsb-release: "DISTRIB_ID=Pop\nDISTRIB_RELEASE=22.04\nDISTRIB_CODENAME=jammy\nDISTRIB_DESCRIPTION=\"Pop!_OS 22.04 LTS\"\n"
  kali/os-release: "NAME=\"Kali GNU/Linux\"\nVERSION=\"2025.1\"\nID=kali\nID_LIKE=\"debian\"\nVERSION_ID=\"2025.1\"\nVERSION_CODENAME=kali-rolling\nPRETTY_NAME=\"Kali GNU/Linux Rolling\"\n"
  kali/debian_version: "kali-rolling\n"
  rhel-9/os-release: "NAME=\"Red Hat Enterprise Linux\"\nVERSION=\"9.5 (Plow)\"\nID=rhel\nID_LIKE=\"fedora\"\nVERSION_ID=\"9.5\"\nPRETTY_NAME=\"Red Hat Enterprise Linux 9.5 (Plow)\"\n"
  rhel-9/redhat-release: "Red Hat Enterprise Linux release 9.5 (Plow)\n"
  rhel-9/system-release: "Red Hat Enterprise Linux release 9.5 (Plow)\n"
  centos-7/os-release: "NAME=\"CentOS Linux\"\nVERSION=\"7 (Core)\"\nID=centos\nID_LIKE=\"rhel fedora\"\nVERSION_ID=\"7\"\nPRETTY_NAME=\"CentOS Linux 7 (Core)\"\n"
  centos-7/redhat-release: "CentOS Linux release 7.9.2009 (Core)\n"
  centos-7/system-release: "CentOS Linux release 7.9.2009 (Core)\n"
  centos-7/centos-release: "CentOS Linux release 7.9.2009 (Core)\n"
  stream-9/os-release: "NAME=\"CentOS Stream\"\nVERSION=\"9\"\nID=centos\nID_LIKE=\"rhel fedora\"\nVERSION_ID=\"9\"\nPRETTY_NAME=\"CentOS Stream 9\"\n"
  stream-9/redhat-release: "CentOS Stream release 9\n"
  stream-9/system-release: "CentOS Stream release 9\n"
  stream-9/centos-release: "CentOS Stream release 9\n"
  rocky-9/os-release: "NAME=\"Rocky Linux\"\nVERSION=\"9.5 (Blue Onyx)\"\nID=rocky\nID_LIKE=\"rhel centos fedora\"\nVERSION_ID=\"9.5\"\nPRETTY_NAME=\"Rocky Linux 9.5 (Blue Onyx)\"\n"
  rocky-9/redhat-release: "Rocky Linux release 9.5 (Blue Onyx)\n"
  rocky-9/system-release: "Rocky Linux release 9.5 (Blue Onyx)\n"
  rocky-9/rocky-release: "Rocky Linux release 9.5 (Blue Onyx)\n"
  alma-9/os-release: "NAME=\"AlmaLinux\"\nVERSION=\"9.5 (Teal Serval)\"\nID=almalinux\nID_LIKE=\"rhel centos fedora\"\nVERSION_ID=\"9.5\"\nPRETTY_NAME=\"AlmaLinux 9.5 (Teal Serval)\"\n"
  alma-9/redhat-release: "AlmaLinux release 9.5 (Teal Serval)\n"
  alma-9/system-release: "AlmaLinux release 9.5 (Teal Serval)\n"
  alma-9/almalinux-release: "AlmaLinux release 9.5 (Teal Serval)\n"
  oracle-9/os-release: "NAME=\"Oracle Linux Server\"\nVERSION=\"9.5\"\nID=ol\nID_LIKE=\"fedora\"\nVERSION_ID=\"9.5\"\nPRETTY_NAME=\"Oracle Linux Server 9.5\"\n"
  oracle-9/redhat-release: "Red Hat Enterprise Linux release 9.5 (Plow)\n"
  oracle-9/system-release: "Oracle Linux Server release 9.5\n"
  oracle-9/oracle-release: "Oracle Linux Server release 9.5\n"
  fedora-41/os-release: "NAME=\"Fedora Linux\"\nVERSION=\"41 (Server Edition)\"\nID=fedora\nVERSION_ID=\"41\"\nVERSION_CODENAME=\"\"\nPRETTY_NAME=\"Fedora Linux 41 (Server Edition)\"\n"
  fedora-41/redhat-release: "Fedora release 41 (Forty One)\n"
  fedora-41/system-release: "Fedora release 41 (Forty One)\n"
  fedora-41/fedora-release: "Fedora release 41 (Forty One)\n"
  amazon-2/os-release: "NAME=\"Amazon Linux\"\nVERSION=\"2\"\nID=amzn\nID_LIKE=\"centos rhel fedora\"\nVERSION_ID=\"2\"\nPRETTY_NAME=\"Amazon Linux 2\"\n"
  amazon-2/system-release: "Amazon Linux release 2 (Karoo)\n"
  amazon-2023/os-release: "NAME=\"Amazon Linux\"\nVERSION=\"2023\"\nID=amzn\nID_LIKE=\"fedora\"\nVERSION_ID=\"2023\"\nPRETTY_NAME=\"Amazon Linux 2023.6.20250303\"\n"
  amazon-2023/system-release: "Amazon Linux release 2023.6.20250303 (Amazon Linux)\n"
  sles-15/os-release: "NAME=\"SLES\"\nVERSION=\"15-SP6\"\nID=sles\nID_LIKE=\"suse\"\nVERSION_ID=\"15.6\"\nPRETTY_NAME=\"SUSE Linux Enterprise Server 15 SP6\"\n"
  leap-15/os-release: "NAME=\"openSUSE Leap\"\nVERSION=\"15.6\"\nID=opensuse-leap\nID_LIKE=\"suse opensuse\"\nVERSION_ID=\"15.6\"\nPRETTY_NAME=\"openSUSE Leap 15.6\"\n"
  tumbleweed/os-release: "NAME=\"openSUSE Tumbleweed\"\nID=opensuse-tumbleweed\nID_LIKE=\"opensuse suse\"\nVERSION_ID=\"20250301\"\nPRETTY_NAME=\"openSUSE Tumbleweed\"\n"
  arch/os-release: "NAME=\"Arch Linux\"\nID=arch\nPRETTY_NAME=\"Arch Linux\"\nBUILD_ID=rolling\n"
  arch/arch-release: ""
  manjaro/os-release: "NAME=\"Manjaro Linux\"\nID=manjaro\nID_LIKE=\"arch\"\nPRETTY_NAME=\"Manjaro Linux\"\n"
  manjaro/arch-release: "Manjaro Linux\n"
  manjaro/lsb-release: "DISTRIB_ID=ManjaroLinux\nDISTRIB_RELEASE=25.0.0\nDISTRIB_CODENAME=Zetar\nDISTRIB_DESCRIPTION=\"Manjaro Linux\"\n"
  alpine-3.21/os-release: "NAME=\"Alpine Linux\"\nID=alpine\nVERSION_ID=\"3.21.3\"\nPRETTY_NAME=\"Alpine Linux v3.21\"\n"
  alpine-3.21/alpine-release: "3.21.3\n"
  gentoo/os-release: "NAME=\"Gentoo\"\nID=gentoo\nVERSION_ID=\"2.17\"\nPRETTY_NAME=\"Gentoo Linux\"\n"
  gentoo/gentoo-release: "Gentoo Base System release 2.17\n"
  unknown/os-release: "NAME=\"Some Linux\"\nVERSION=\"4.2 (Wren)\"\nID=some\nVERSION_ID=\"4.2\"\nPRETTY_NAME=\"Some Linux 4.2 (Wren)\"\n"
expect:
  exit: 0
  recap:
    h1: ok=96 changed=48
  files:
    log: |
      ["debian-13", {"distribution": "Debian", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Debian", "distribution_major_version": "13", "distribution_minor_version": "1", "distribution_release": "trixie", "distribution_version": "13.1", "lsb": {}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["debian-sid", {"distribution": "Debian", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Debian", "distribution_major_version": "forky/sid", "distribution_release": "forky", "distribution_version": "forky/sid", "lsb": {}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["raspbian-11", {"distribution": "Debian", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Debian", "distribution_major_version": "11", "distribution_minor_version": "9", "distribution_release": "bullseye", "distribution_version": "11", "lsb": {}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["ubuntu-24.04", {"distribution": "Ubuntu", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Debian", "distribution_major_version": "24", "distribution_release": "noble", "distribution_version": "24.04", "lsb": {"codename": "noble", "description": "Ubuntu 24.04.2 LTS", "id": "Ubuntu", "major_release": "24", "release": "24.04"}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["mint-22", {"distribution": "Linux Mint", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Debian", "distribution_major_version": "22", "distribution_release": "xia", "distribution_version": "22.1", "lsb": {"codename": "xia", "description": "Linux Mint 22.1 Xia", "id": "LinuxMint", "major_release": "22", "release": "22.1"}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["pop-22.04", {"distribution": "Pop!_OS", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "NA", "distribution_major_version": "22", "distribution_release": "jammy", "distribution_version": "22.04", "lsb": {"codename": "jammy", "description": "Pop!_OS 22.04 LTS", "id": "Pop", "major_release": "22", "release": "22.04"}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["kali", {"distribution": "Kali", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Debian", "distribution_major_version": "2025", "distribution_release": "kali-rolling", "distribution_version": "2025.1", "lsb": {}, "os_family": "Debian", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["rhel-9", {"distribution": "RedHat", "distribution_file_parsed": true, "distribution_file_path": "/etc/redhat-release", "distribution_file_search_string": "Red Hat", "distribution_file_variety": "RedHat", "distribution_major_version": "9", "distribution_release": "Plow", "distribution_version": "9.5", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["centos-7", {"distribution": "CentOS", "distribution_file_parsed": true, "distribution_file_path": "/etc/redhat-release", "distribution_file_variety": "RedHat", "distribution_major_version": "7", "distribution_release": "Core", "distribution_version": "7.9", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["stream-9", {"distribution": "CentOS", "distribution_file_parsed": true, "distribution_file_path": "/etc/centos-release", "distribution_file_variety": "CentOS", "distribution_major_version": "9", "distribution_release": "Stream", "distribution_version": "9", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["rocky-9", {"distribution": "Rocky", "distribution_file_parsed": true, "distribution_file_path": "/etc/redhat-release", "distribution_file_variety": "RedHat", "distribution_major_version": "9", "distribution_release": "Blue Onyx", "distribution_version": "9.5", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["alma-9", {"distribution": "AlmaLinux", "distribution_file_parsed": true, "distribution_file_path": "/etc/redhat-release", "distribution_file_variety": "RedHat", "distribution_major_version": "9", "distribution_release": "Teal Serval", "distribution_version": "9.5", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["oracle-9", {"distribution": "OracleLinux", "distribution_file_parsed": true, "distribution_file_path": "/etc/oracle-release", "distribution_file_search_string": "Oracle Linux", "distribution_file_variety": "OracleLinux", "distribution_major_version": "9", "distribution_release": "NA", "distribution_version": "9.5", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["fedora-41", {"distribution": "Fedora", "distribution_file_parsed": true, "distribution_file_path": "/etc/redhat-release", "distribution_file_variety": "RedHat", "distribution_major_version": "41", "distribution_release": "", "distribution_version": "41", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["amazon-2", {"distribution": "Amazon", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Amazon", "distribution_major_version": "2", "distribution_minor_version": "NA", "distribution_release": "NA", "distribution_version": "2", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["amazon-2023", {"distribution": "Amazon", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "Amazon", "distribution_major_version": "2023", "distribution_minor_version": "NA", "distribution_release": "NA", "distribution_version": "2023", "lsb": {}, "os_family": "RedHat", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["sles-15", {"distribution": "SLES", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "SUSE", "distribution_major_version": "15", "distribution_release": "6", "distribution_version": "15.6", "lsb": {}, "os_family": "Suse", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["leap-15", {"distribution": "openSUSE Leap", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "SUSE", "distribution_major_version": "15", "distribution_release": "6", "distribution_version": "15.6", "lsb": {}, "os_family": "Suse", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["tumbleweed", {"distribution": "openSUSE Tumbleweed", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "SUSE", "distribution_major_version": "20250301", "distribution_release": "", "distribution_version": "20250301", "lsb": {}, "os_family": "Suse", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["arch", {"distribution": "Archlinux", "distribution_file_path": "/etc/arch-release", "distribution_file_variety": "Archlinux", "distribution_major_version": "NA", "distribution_release": "NA", "distribution_version": "NA", "lsb": {}, "os_family": "Archlinux", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["manjaro", {"distribution": "Archlinux", "distribution_file_path": "/etc/arch-release", "distribution_file_variety": "Archlinux", "distribution_major_version": "NA", "distribution_release": "NA", "distribution_version": "NA", "lsb": {"codename": "Zetar", "description": "Manjaro Linux", "id": "ManjaroLinux", "major_release": "25", "release": "25.0.0"}, "os_family": "Archlinux", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["alpine-3.21", {"distribution": "Alpine", "distribution_file_parsed": true, "distribution_file_path": "/etc/alpine-release", "distribution_file_variety": "Alpine", "distribution_major_version": "3", "distribution_release": "NA", "distribution_version": "3.21.3", "lsb": {}, "os_family": "Alpine", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["gentoo", {"distribution": "Gentoo", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "NA", "distribution_major_version": "2", "distribution_release": "NA", "distribution_version": "2.17", "lsb": {}, "os_family": "Gentoo", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
      ["unknown", {"distribution": "Some Linux", "distribution_file_parsed": true, "distribution_file_path": "/etc/os-release", "distribution_file_variety": "NA", "distribution_major_version": "4", "distribution_release": "Wren", "distribution_version": "4.2", "lsb": {}, "os_family": "Some Linux", "gather_subset": ["!all", "!min", "distribution", "lsb"], "module_setup": true}]
