app_owner: www-data
