secret: the `secret_token` given to `setWebhook`
setup: Ids are unique within one bot, so give each bot a collector.
sources:
  - https://github.com/tdlib/telegram-bot-api/blob/01a3679c0b/telegram-bot-api/WebhookActor.cpp
provider:
  signatures:
    - algorithm: Token
      value: {header: X-Telegram-Bot-Api-Secret-Token}
  id: ["${payload.update_id}"]
  type: ["${payload.filter(name, name != 'update_id')[0]}"]
vectors:
  - origin: Self
    secret: s3cret-for-tests
    headers:
      Content-Type: application/json
      X-Telegram-Bot-Api-Secret-Token: s3cret-for-tests
    body: '{"update_id":10000,"message":{"text":"/start"}}'
    id: '10000'
    type: message
