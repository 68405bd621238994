secret: the HMAC key, in hex
setup: Choose JSON as the method.
sources:
  - https://github.com/Adyen/adyen-java-api-library/blob/main/src/main/java/com/adyen/util/HMACValidator.java
provider:
  signatures:
    # Payments sign eight fields of their one item.
    - algorithm: HmacSHA256
      value: {field: notificationItems.0.NotificationRequestItem.additionalData.hmacSignature}
      encoding: Base64
      keyEncoding: Hex
      forbid: {field: notificationItems.1}
      signed: "{field:notificationItems.0.NotificationRequestItem.pspReference?}:\
        {field:notificationItems.0.NotificationRequestItem.originalReference?}:\
        {field:notificationItems.0.NotificationRequestItem.merchantAccountCode?}:\
        {field:notificationItems.0.NotificationRequestItem.merchantReference?}:\
        {field:notificationItems.0.NotificationRequestItem.amount.value?}:\
        {field:notificationItems.0.NotificationRequestItem.amount.currency?}:\
        {field:notificationItems.0.NotificationRequestItem.eventCode}:\
        {field:notificationItems.0.NotificationRequestItem.success?}"
    # Platforms and the management API sign the body.
    - algorithm: HmacSHA256
      value: {header: HmacSignature}
      encoding: Base64
      keyEncoding: Hex
  id:
    - "${payload.notificationItems[0].NotificationRequestItem.pspReference}/\
      ${payload.notificationItems[0].NotificationRequestItem.eventCode}/\
      ${payload.notificationItems[0].NotificationRequestItem.success}"
    - ${body_hash}
  type: ["${payload.notificationItems[0].NotificationRequestItem.eventCode}", "${payload.type}"]
  repeatsDiffer: true
  answers:
    - respond: {text: "[accepted]"}
vectors:
  - origin: Maker
    secret: '9064450A8892A093D9E97EFCC9639DE31B74F3A7803135555A3C96F5A57915D6'
    headers:
      Content-Type: application/json
    body: '{"live":"false","notificationItems":[{"NotificationRequestItem":{"additionalData":{"hmacSignature":"NuEkADFmlCC6VgX+wcoPAegIWxVPNBPCuKlM4Hzo5qc="},"amount":{"currency":"EUR","value":0},"eventCode":"REPORT_AVAILABLE","eventDate":"2019-11-20T14:35:36+01:00","merchantAccountCode":"Magento2Rik","merchantReference":"testMerchantRef1","pspReference":"test_REPORT_AVAILABLE","success":"true"}}]}'
    id: test_REPORT_AVAILABLE/REPORT_AVAILABLE/true
    type: REPORT_AVAILABLE
    answer: '[accepted]'
  - origin: Self
    secret: '9064450A8892A093D9E97EFCC9639DE31B74F3A7803135555A3C96F5A57915D6'
    headers:
      Content-Type: application/json
      HmacSignature: uCF7kNvBKS6EyfF91QHD+bzPcH3++OetlIckiXbCRHg=
    body: '{"type":"balancePlatform.transfer.created","data":{"id":"T1"}}'
    id: f0afccba7626d43af62a3808e097d390
    type: balancePlatform.transfer.created
