shop_namespace: shop
shop_image: nginx:1.27
shop_replicas: 2
have_cluster: "{{ lookup('env', 'PLAY_LAB_CLUSTER') == 'true' }}"
