# Each has a name and keys, and may have comment, uid, shell and admin.
accounts_users: []
accounts_removed: []
accounts_admin_group: admins
