openapi: 3.0.3
info:
  title: Bourse
  version: "1"
  description: SQL over HTTP, with the accounts and grants of the MySQL port.
security: [{basic: []}, {bearer: []}]
components:
  securitySchemes:
    basic: {type: http, scheme: basic, description: A MySQL account.}
    bearer: {type: http, scheme: bearer, description: A token from CREATE TOKEN.}
  parameters:
    ID: {name: id, in: path, required: true, schema: {type: string}}
  responses:
    Error:
      description: A refusal or a failure. 429 and 503 come with Retry-After.
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {$ref: '#/components/schemas/Failure'}}}
    Done: {description: Done.}
    Description:
      description: This description.
      content: {application/json: {schema: {type: object}}}
    Identity:
      description: Who the caller is.
      content:
        application/json:
          schema: {type: object, properties: {user: {type: string}, account: {type: string}, private_database: {type: string}}}
    Rows:
      description: The result. If it fails after 4 MiB have gone, the connection is broken and the body cannot be parsed.
      content:
        application/json:
          schema:
            oneOf:
              - $ref: '#/components/schemas/Result'
              - {type: object, required: [results], properties: {results: {type: array, items: {$ref: '#/components/schemas/Result'}}}}
        text/csv: {schema: {type: string}}
        application/vnd.apache.arrow.stream: {schema: {$ref: '#/components/schemas/File'}}
        application/vnd.apache.parquet: {schema: {$ref: '#/components/schemas/File'}}
        application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {$ref: '#/components/schemas/File'}}
  schemas:
    File: {type: string, format: binary}
    Format: {type: string, enum: [json, csv, arrow, xlsx, parquet], description: 'By default the first that Accept lists, or json.'}
    Failure:
      type: object
      required: [code, message]
      properties:
        code: {type: integer, description: MySQL's number for the error.}
        message: {type: string}
    Query:
      type: object
      required: [sql]
      additionalProperties: false
      properties:
        sql: {type: string, example: 'SELECT ? + 1'}
        params:
          description: An array for ?, or an object for :name. A number keeps its digits. An array fills an IN (?).
          oneOf: [{type: array, items: {nullable: true}}, {type: object}]
          example: [1.25]
        database: {type: string}
        script: {type: boolean, description: 'Allows several statements, and lists their results.'}
        read_only: {type: boolean, description: Refuses all but a SELECT that neither writes nor locks.}
        session: {type: string, description: A session from /api/v1/sessions. By default each request has a new one.}
        id: {type: string, description: 'A label of your own, for progress and cancelling.'}
        format: {$ref: '#/components/schemas/Format'}
        max_rows: {type: integer, minimum: 0, description: 0 is all of them.}
        filename: {type: string, description: Names the attachment.}
        raw: {type: boolean, description: Leaves alone text in CSV that a spreadsheet would take for a formula.}
    Column:
      type: object
      required: [name, type, kind]
      properties:
        name: {type: string}
        type: {type: string, example: 'decimal(9,2)'}
        kind: {type: string, enum: [integer, decimal, float, text, binary, date, datetime, time, json, 'null']}
    Result:
      type: object
      required: [columns, rows]
      properties:
        columns: {type: array, items: {$ref: '#/components/schemas/Column'}}
        rows:
          type: array
          description: A DECIMAL is a string, and so is an integer of 2^53 or more. Bytes are in base64.
          items: {type: array, items: {nullable: true}}
        sql: {type: string, description: 'In a script, the statement.'}
        affected_rows: {type: integer}
        insert_id: {type: integer}
        info: {type: string}
        truncated: {type: boolean, description: Whether max_rows left rows out.}
        warnings: {type: array, items: {type: object, properties: {level: {type: string}, code: {type: integer}, message: {type: string}}}}
        seconds: {type: number}
        database: {type: string}
        in_transaction: {type: boolean}
paths:
  /:
    get:
      summary: The portal
      security: []
      responses:
        '200': {description: Its page., content: {text/html: {schema: {type: string}}}}
  /assets/{path}:
    get:
      summary: A file of the portal
      security: []
      parameters: [{name: path, in: path, required: true, schema: {type: string}}]
      responses:
        '200': {description: The file.}
        default: {$ref: '#/components/responses/Error'}
  /openapi.json:
    get:
      summary: Describe the API
      security: []
      responses:
        '200': {$ref: '#/components/responses/Description'}
  /api/v1/openapi.json:
    get:
      summary: Describe the API
      security: []
      responses:
        '200': {$ref: '#/components/responses/Description'}
  /api/v1/login:
    post:
      operationId: logIn
      summary: Get a cookie that stands for the password
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [user], properties: {user: {type: string}, password: {type: string, format: password}}}
      responses:
        '200': {$ref: '#/components/responses/Identity'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/logout:
    post:
      operationId: logOut
      summary: End the cookie and its sessions
      security: []
      responses:
        '204': {$ref: '#/components/responses/Done'}
  /api/v1/me:
    get:
      operationId: me
      summary: Say who is logged in
      responses:
        '200': {$ref: '#/components/responses/Identity'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/query:
    post:
      operationId: query
      summary: Run SQL
      description: Every member but params may be given in the URL or a form instead.
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: '#/components/schemas/Query'}}
          text/plain: {schema: {type: string, example: SELECT 1}}
      responses:
        '200': {$ref: '#/components/responses/Rows'}
        '204': {description: 'The SQL has run, but has no result to put in a file.'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/query/{id}:
    parameters: [{$ref: '#/components/parameters/ID'}]
    get:
      operationId: progress
      summary: Say how far a running query of yours has got
      responses:
        '200':
          description: Its progress.
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: {type: string}
                  seconds: {type: number}
                  rows: {type: integer}
                  state: {type: string}
                  fraction: {type: number, nullable: true}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: cancel
      summary: Cancel a running query of yours
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sessions:
    post:
      operationId: openSession
      summary: Open a session that keeps its database, variables, temporary tables and transaction
      responses:
        '201':
          description: The session.
          content:
            application/json:
              schema: {type: object, properties: {session: {type: string}, idle_seconds: {type: number}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/sessions/{id}:
    parameters: [{$ref: '#/components/parameters/ID'}]
    delete:
      operationId: closeSession
      summary: Roll back and close a session
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}
  /healthz:
    get:
      operationId: health
      summary: Whether the process is serving
      security: []
      responses:
        '200': {description: It is., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /readyz:
    get:
      operationId: readiness
      summary: Whether the server can take writes; 503 says why not
      security: []
      responses:
        '200': {description: It can., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /metrics:
    get:
      operationId: metrics
      summary: Metrics for Prometheus; from another machine they need the PROCESS privilege
      security: [{}, {basic: []}, {bearer: []}]
      responses:
        '200': {description: The metrics., content: {text/plain: {schema: {type: string}}}}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/endpoints/{database}/{endpoint}:
    description: A query from CREATE ENDPOINT. A caller who is logged in also finds each one that they may call listed here.
    parameters:
      - &database {name: database, in: path, required: true, schema: {type: string}}
      - {name: endpoint, in: path, required: true, schema: {type: string}}
      - {name: format, in: query, schema: {$ref: '#/components/schemas/Format'}}
      - {name: max_rows, in: query, schema: {type: integer, minimum: 0}}
    get:
      operationId: callEndpoint
      summary: Call an endpoint
      parameters: [{name: arguments, in: query, style: form, explode: true, schema: {type: object, additionalProperties: {type: string}}}]
      responses: &rows
        '200': {$ref: '#/components/responses/Rows'}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: postToEndpoint
      summary: Call an endpoint, with its arguments in the body
      requestBody:
        content:
          application/json: {schema: {type: object}}
          application/x-www-form-urlencoded: {schema: {type: object}}
      responses: *rows
  /api/v1/changes:
    get:
      operationId: watch
      summary: Hear which of up to 100 relations and queries have changed
      parameters:
        - {name: database, in: query, schema: {type: string}}
        - {name: relation, in: query, schema: &texts {type: array, items: {type: string}}}
        - {name: query, in: query, schema: *texts}
      responses: &notices
        '200':
          description: 'Events: ready {queries, relations}, changed {queries: positions, relations: names}, error {error}.'
          content: &events {text/event-stream: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Error'}
    post:
      operationId: watchMany
      summary: The same, for lists too long for a URL
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, properties: {database: {type: string}, relations: *texts, queries: *texts}}
      responses: *notices
  /api/v1/changes/{database}/{name}:
    get:
      operationId: follow
      summary: Get the rows that a table or view gains and loses, at each commit
      parameters:
        - *database
        - {name: name, in: path, required: true, schema: {type: string}}
        - {name: snapshot, in: query, description: Sends the present rows first., schema: {type: boolean}}
      responses:
        '200':
          description: 'Events: ready {columns}, snapshot {rows}, change {inserted, deleted}, resync {reason}, error {error}.'
          content: *events
        default: {$ref: '#/components/responses/Error'}
  /api/v1/upload:
    post:
      operationId: upload
      summary: Upload a file of up to 256 MiB, and preview it or, given a table, load it
      parameters:
        - {name: name, in: query, description: The file's name., schema: {type: string}}
        - &table {name: table, in: query, description: A table of your private database., schema: {type: string}}
        - &mode {name: mode, in: query, schema: {type: string, enum: [create, append, replace], default: create}}
        - &skip {name: skip_rejects, in: query, description: Loads the good records of a file that has bad ones., schema: {type: boolean}}
        - &options
          name: options
          in: query
          description: Those of read_file(), such as separator and date_format.
          style: form
          explode: true
          schema: {type: object, additionalProperties: {type: string}}
      requestBody:
        required: true
        content:
          application/octet-stream: {schema: {$ref: '#/components/schemas/File'}}
          multipart/form-data: {schema: {type: object, required: [file], properties: {file: {$ref: '#/components/schemas/File'}}}}
      responses: &reading
        '200':
          description: What the file holds. Only a preview has id, name, bytes, columns, rows and profile.
          content:
            application/json:
              schema:
                type: object
                properties:
                  database: {type: string}
                  table: {type: string}
                  row_count: {type: integer}
                  reject_count: {type: integer}
                  rejects:
                    type: array
                    maxItems: 100
                    items: {type: object, properties: {place: {type: string}, reason: {type: string}, record: {type: string}}}
                  id: {type: string}
                  name: {type: string}
                  bytes: {type: integer}
                  columns: {type: array, items: {$ref: '#/components/schemas/Column'}}
                  rows: {type: array, maxItems: 100, items: {type: array, items: {nullable: true}}}
                  profile: {$ref: '#/components/schemas/Result'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/upload/{id}:
    parameters: [{$ref: '#/components/parameters/ID'}]
    get:
      operationId: preview
      summary: Preview an upload with other options
      parameters: [*options]
      responses: *reading
    delete:
      operationId: forgetUpload
      summary: Forget an upload
      responses:
        '204': {$ref: '#/components/responses/Done'}
        default: {$ref: '#/components/responses/Error'}
  /api/v1/upload/{id}/load:
    post:
      operationId: load
      summary: Load an upload into your private database
      parameters: [{$ref: '#/components/parameters/ID'}, *table, *mode, *skip, *options]
      responses: *reading
