info:
  description: 'Turns judgements of similarity into maps. POST comparisons, a matrix
    or a table, and poll the job or wait for it with `Prefer: wait=N`. This service
    accepts a body of 536,870,912 bytes after decompression, nested 8 deep; 10,000,000
    comparisons or pairs; 100,000 items, or 10,000 where all pairs are needed; labels
    of 256 characters; and 3,600 seconds a job.'
  x-limits:
    body_bytes: 536870912
    rows: 10000000
    items: 100000
    dense_items: 10000
    seconds: 3600
    label_length: 256
    nesting: 8
  title: Ordimap
  version: 0.1.0
security:
- {}
- bearer: []
- basic: []
paths:
  /v1/jobs:
    post:
      operationId: createJob
      summary: Make a map
      tags:
      - jobs
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      - in: query
        name: selected
        description: Of each ranking only this many are ranked; they beat the rest.
        schema:
          type: integer
          minimum: 1
          maximum: 100000
        required: false
      - in: query
        name: diagonal
        description: Whether a triangle includes its diagonal.
        schema:
          type: boolean
        required: false
      - in: query
        name: symmetrize
        description: How to make an asymmetric matrix symmetric.
        schema:
          type: string
          enum:
          - mean
          - upper
          - lower
        required: false
      - in: query
        name: max_similarity
        description: The similarity of identical items.
        schema:
          type: number
          minimum: -1.0e+150
          maximum: 1.0e+150
        required: false
      - in: query
        name: distance
        description: The distance between a table's rows.
        schema:
          type: string
          enum:
          - euclidean
          - braycurtis
          - jaccard
          - cosine
          - cityblock
          - correlation
          - chebyshev
          - canberra
          - hamming
        required: false
      - in: query
        name: transform
        description: Applied to a table, in order.
        schema:
          type: array
          items:
            type: string
            enum:
            - sqrt
            - log1p
            - proportions
            - hellinger
            - wisconsin
            - standardize
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: What the file holds, where its header does not tell.
        schema:
          type: string
          enum:
          - triplets
          - quadruplets
          - choices
          - odd_one_out
          - rankings
          - dissimilarities
          - similarities
          - pairs
          - groupings
          - matrices
          - table
        required: false
      - in: query
        name: columns
        description: The columns to read, by name or number from 1, in the order of
          the `kind`'s own header; or that header's names for the file's columns,
          from left to right.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: subject
        description: The column of subjects, if it is not called `subject`.
        schema:
          type: string
        required: false
      - in: query
        name: weight
        description: The column of weights, if it is not called `weight`.
        schema:
          type: string
        required: false
      - in: query
        name: trial
        description: The column of trials, if it is not called `trial`.
        schema:
          type: string
        required: false
      - in: query
        name: header
        description: Whether the first row names the columns.
        schema:
          type: boolean
        required: false
      - in: query
        name: row_labels
        description: Whether the first column of a matrix or table names the rows.
        schema:
          type: boolean
        required: false
      - in: query
        name: transpose
        description: The table's items are its columns, as in a QIIME export.
        schema:
          type: boolean
        required: false
      - in: query
        name: missing
        description: What a table's empty and NA cells stand for.
        schema:
          type: number
        required: false
      - in: query
        name: delimiter
        description: What separates the cells.
        schema:
          type: string
          enum:
          - tab
          - semicolon
          - comma
          - pipe
          - space
        required: false
      - in: query
        name: decimal
        description: The decimal mark.
        schema:
          type: string
          enum:
          - point
          - comma
        required: false
      - in: query
        name: charset
        description: The file's encoding, if it is not UTF-8 and has no byte-order
          mark.
        schema:
          type: string
        required: false
      - in: query
        name: method
        description: How to make the map.
        schema:
          type: string
          default: auto
          enum:
          - auto
          - gnmds
          - shepard_kruskal
          - constant_shift
          - classical
          - metric
          - replicated
          - indscal
          - probabilistic
          - isomap
          - feature_mapping
          - likelihood
        required: false
      - in: query
        name: dimensions
        description: Axes of the map.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: seed
        description: Seed of every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds after which the best map so far is returned.
        schema:
          type: number
          minimum: 0.001
        required: false
      - in: query
        name: keep
        description: What to map when the data fall into unconnected groups.
        schema:
          type: string
          default: all
          enum:
          - all
          - largest_component
        required: false
      - in: query
        name: lambda
        description: 'Penalty on the map''s size. Default: cross-validated.'
        schema:
          type: number
          minimum: 0.0
          maximum: 1.0e+30
        required: false
      - in: query
        name: tolerance
        description: Relative duality gap at which to stop.
        schema:
          type: number
          default: 0.001
          minimum: 1.0e-08
          maximum: 0.5
        required: false
      - in: query
        name: solver
        description: How to solve the semidefinite program.
        schema:
          type: string
          default: auto
          enum:
          - auto
          - lowrank
          - cvxpy
        required: false
      - in: query
        name: refine
        description: Minimise again after truncating to `dimensions`.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: comparisons
        description: 'How a matrix becomes comparisons. Default: adjacent up to 30
          items.'
        schema:
          type: string
          enum:
          - adjacent
          - sampled
        required: false
      - in: query
        name: kernel
        description: 'How distance becomes the odds of a choice. Default: cross-validated.'
        schema:
          type: string
          enum:
          - distance
          - gaussian
          - student
        required: false
      - in: query
        name: ties
        description: Whether tied dissimilarities may get unequal distances (primary)
          or not.
        schema:
          type: string
          default: primary
          enum:
          - primary
          - secondary
        required: false
      - in: query
        name: starts
        description: 'Starting points. Default: more for fewer items.'
        schema:
          type: integer
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: minkowski
        description: 'Power of the distance: 1 is city-block, 2 Euclidean.'
        schema:
          type: number
          default: 2.0
          minimum: 1.0
          maximum: 20.0
        required: false
      - in: query
        name: metric_share
        description: 'Share of ratio stress against the ranks. Default: 0 unless the
          map collapses.'
        schema:
          type: number
          minimum: 0.0
          maximum: 1.0
        required: false
      - in: query
        name: anchors
        description: Use only the dissimilarities to this many items.
        schema:
          type: integer
          minimum: 2
          maximum: 10000
        required: false
      - in: query
        name: pairs_per_item
        description: Use only this many random pairs per item.
        schema:
          type: integer
          minimum: 2
          maximum: 10000
        required: false
      - in: query
        name: correction
        description: Additive constant that removes negative eigenvalues.
        schema:
          type: string
          default: none
          enum:
          - none
          - lingoes
          - cailliez
        required: false
      - in: query
        name: level
        description: 'Level of measurement. Default: ratio for `metric`, otherwise
          ordinal.'
        schema:
          type: string
          enum:
          - ordinal
          - ratio
          - interval
        required: false
      - in: query
        name: variance
        description: One variance per item, or per axis.
        schema:
          type: string
          default: isotropic
          enum:
          - isotropic
          - anisotropic
        required: false
      - in: query
        name: neighbors
        description: 'Neighbours per item. Default: the fewest, from 5 up, that connect
          the items.'
        schema:
          type: integer
          minimum: 1
          maximum: 10000
        required: false
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FitRequest'
            example:
              data:
                triplets:
                - - cat
                  - dog
                  - trout
                - - dog
                  - cat
                  - trout
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    get:
      operationId: listJobs
      summary: List jobs, newest first
      tags:
      - jobs
      responses:
        '200':
          description: Jobs without their results.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobPage'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '409':
          $ref: '#/components/responses/Problem409'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - in: query
        name: limit
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The previous page's `next_cursor`.
        schema:
          type: string
          pattern: ^[0-9]{1,18}$
        required: false
  /v1/jobs/{id}:
    get:
      operationId: getJob
      summary: Read a job
      tags:
      - jobs
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      responses:
        '200':
          description: The job, whatever its status.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '503':
          $ref: '#/components/responses/Problem503'
    delete:
      operationId: deleteJob
      summary: Stop a job and erase its data
      tags:
      - jobs
      responses:
        '204':
          description: Erased.
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/cancel:
    post:
      operationId: cancelJob
      summary: Stop a job
      tags:
      - jobs
      responses:
        '200':
          description: The job, whatever its status.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/coordinates.csv:
    get:
      operationId: getCoordinates
      summary: The map as CSV
      tags:
      - jobs
      responses:
        '200':
          description: A row for each item.
          content:
            text/csv:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/report:
    get:
      operationId: getReport
      summary: The result as a page
      tags:
      - jobs
      responses:
        '200':
          description: For a browser.
          content:
            text/html:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/score:
    post:
      operationId: score
      summary: How well this map, or another, agrees with data
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      - in: query
        name: selected
        description: Of each ranking only this many are ranked; they beat the rest.
        schema:
          type: integer
          minimum: 1
          maximum: 100000
        required: false
      - in: query
        name: diagonal
        description: Whether a triangle includes its diagonal.
        schema:
          type: boolean
        required: false
      - in: query
        name: symmetrize
        description: How to make an asymmetric matrix symmetric.
        schema:
          type: string
          enum:
          - mean
          - upper
          - lower
        required: false
      - in: query
        name: max_similarity
        description: The similarity of identical items.
        schema:
          type: number
          minimum: -1.0e+150
          maximum: 1.0e+150
        required: false
      - in: query
        name: distance
        description: The distance between a table's rows.
        schema:
          type: string
          enum:
          - euclidean
          - braycurtis
          - jaccard
          - cosine
          - cityblock
          - correlation
          - chebyshev
          - canberra
          - hamming
        required: false
      - in: query
        name: transform
        description: Applied to a table, in order.
        schema:
          type: array
          items:
            type: string
            enum:
            - sqrt
            - log1p
            - proportions
            - hellinger
            - wisconsin
            - standardize
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: What the file holds, where its header does not tell.
        schema:
          type: string
          enum:
          - triplets
          - quadruplets
          - choices
          - odd_one_out
          - rankings
          - dissimilarities
          - similarities
          - pairs
          - groupings
          - matrices
          - table
        required: false
      - in: query
        name: columns
        description: The columns to read, by name or number from 1, in the order of
          the `kind`'s own header; or that header's names for the file's columns,
          from left to right.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: subject
        description: The column of subjects, if it is not called `subject`.
        schema:
          type: string
        required: false
      - in: query
        name: weight
        description: The column of weights, if it is not called `weight`.
        schema:
          type: string
        required: false
      - in: query
        name: trial
        description: The column of trials, if it is not called `trial`.
        schema:
          type: string
        required: false
      - in: query
        name: header
        description: Whether the first row names the columns.
        schema:
          type: boolean
        required: false
      - in: query
        name: row_labels
        description: Whether the first column of a matrix or table names the rows.
        schema:
          type: boolean
        required: false
      - in: query
        name: transpose
        description: The table's items are its columns, as in a QIIME export.
        schema:
          type: boolean
        required: false
      - in: query
        name: missing
        description: What a table's empty and NA cells stand for.
        schema:
          type: number
        required: false
      - in: query
        name: delimiter
        description: What separates the cells.
        schema:
          type: string
          enum:
          - tab
          - semicolon
          - comma
          - pipe
          - space
        required: false
      - in: query
        name: decimal
        description: The decimal mark.
        schema:
          type: string
          enum:
          - point
          - comma
        required: false
      - in: query
        name: charset
        description: The file's encoding, if it is not UTF-8 and has no byte-order
          mark.
        schema:
          type: string
        required: false
      - in: query
        name: seed
        description: Seed of every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds after which what has been done so far is returned.
        schema:
          type: number
          minimum: 0.001
        required: false
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScoreRequest'
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/cross_validation:
    post:
      operationId: cross_validation
      summary: Error and rank along lambda
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CrossValidationRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/scree:
    post:
      operationId: scree
      summary: How many dimensions the data support
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ScreeRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/stability:
    post:
      operationId: stability
      summary: How far the map moves without each item
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StabilityRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/bootstrap:
    post:
      operationId: bootstrap
      summary: A 95% region for each item
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BootstrapRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/permutation:
    post:
      operationId: permutation
      summary: Whether the fit is better than chance
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PermutationRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/properties:
    post:
      operationId: properties
      summary: How outside variables lie on the map
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      - in: query
        name: selected
        description: Of each ranking only this many are ranked; they beat the rest.
        schema:
          type: integer
          minimum: 1
          maximum: 100000
        required: false
      - in: query
        name: diagonal
        description: Whether a triangle includes its diagonal.
        schema:
          type: boolean
        required: false
      - in: query
        name: symmetrize
        description: How to make an asymmetric matrix symmetric.
        schema:
          type: string
          enum:
          - mean
          - upper
          - lower
        required: false
      - in: query
        name: max_similarity
        description: The similarity of identical items.
        schema:
          type: number
          minimum: -1.0e+150
          maximum: 1.0e+150
        required: false
      - in: query
        name: distance
        description: The distance between a table's rows.
        schema:
          type: string
          enum:
          - euclidean
          - braycurtis
          - jaccard
          - cosine
          - cityblock
          - correlation
          - chebyshev
          - canberra
          - hamming
        required: false
      - in: query
        name: transform
        description: Applied to a table, in order.
        schema:
          type: array
          items:
            type: string
            enum:
            - sqrt
            - log1p
            - proportions
            - hellinger
            - wisconsin
            - standardize
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: What the file holds, where its header does not tell.
        schema:
          type: string
          enum:
          - triplets
          - quadruplets
          - choices
          - odd_one_out
          - rankings
          - dissimilarities
          - similarities
          - pairs
          - groupings
          - matrices
          - table
        required: false
      - in: query
        name: columns
        description: The columns to read, by name or number from 1, in the order of
          the `kind`'s own header; or that header's names for the file's columns,
          from left to right.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: subject
        description: The column of subjects, if it is not called `subject`.
        schema:
          type: string
        required: false
      - in: query
        name: weight
        description: The column of weights, if it is not called `weight`.
        schema:
          type: string
        required: false
      - in: query
        name: trial
        description: The column of trials, if it is not called `trial`.
        schema:
          type: string
        required: false
      - in: query
        name: header
        description: Whether the first row names the columns.
        schema:
          type: boolean
        required: false
      - in: query
        name: row_labels
        description: Whether the first column of a matrix or table names the rows.
        schema:
          type: boolean
        required: false
      - in: query
        name: transpose
        description: The table's items are its columns, as in a QIIME export.
        schema:
          type: boolean
        required: false
      - in: query
        name: missing
        description: What a table's empty and NA cells stand for.
        schema:
          type: number
        required: false
      - in: query
        name: delimiter
        description: What separates the cells.
        schema:
          type: string
          enum:
          - tab
          - semicolon
          - comma
          - pipe
          - space
        required: false
      - in: query
        name: decimal
        description: The decimal mark.
        schema:
          type: string
          enum:
          - point
          - comma
        required: false
      - in: query
        name: charset
        description: The file's encoding, if it is not UTF-8 and has no byte-order
          mark.
        schema:
          type: string
        required: false
      - in: query
        name: rotate_to
        description: The property to turn the first axis to.
        schema:
          type: string
        required: false
      - in: query
        name: dimensions
        description: Axes to use.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: replicates
        description: Resamples or shuffles of the data.
        schema:
          type: integer
          minimum: 19
          maximum: 100000
        required: false
      - in: query
        name: seed
        description: Seed of every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds after which what has been done so far is returned.
        schema:
          type: number
          minimum: 0.001
        required: false
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PropertiesRequest'
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/align:
    post:
      operationId: align
      summary: This map moved onto another, given as `job` or `map`
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AlignRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/place:
    post:
      operationId: place
      summary: New items on the map, from `data` or from `labels` and `features`
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      - in: query
        name: selected
        description: Of each ranking only this many are ranked; they beat the rest.
        schema:
          type: integer
          minimum: 1
          maximum: 100000
        required: false
      - in: query
        name: diagonal
        description: Whether a triangle includes its diagonal.
        schema:
          type: boolean
        required: false
      - in: query
        name: symmetrize
        description: How to make an asymmetric matrix symmetric.
        schema:
          type: string
          enum:
          - mean
          - upper
          - lower
        required: false
      - in: query
        name: max_similarity
        description: The similarity of identical items.
        schema:
          type: number
          minimum: -1.0e+150
          maximum: 1.0e+150
        required: false
      - in: query
        name: distance
        description: The distance between a table's rows.
        schema:
          type: string
          enum:
          - euclidean
          - braycurtis
          - jaccard
          - cosine
          - cityblock
          - correlation
          - chebyshev
          - canberra
          - hamming
        required: false
      - in: query
        name: transform
        description: Applied to a table, in order.
        schema:
          type: array
          items:
            type: string
            enum:
            - sqrt
            - log1p
            - proportions
            - hellinger
            - wisconsin
            - standardize
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: What the file holds, where its header does not tell.
        schema:
          type: string
          enum:
          - triplets
          - quadruplets
          - choices
          - odd_one_out
          - rankings
          - dissimilarities
          - similarities
          - pairs
          - groupings
          - matrices
          - table
        required: false
      - in: query
        name: columns
        description: The columns to read, by name or number from 1, in the order of
          the `kind`'s own header; or that header's names for the file's columns,
          from left to right.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: subject
        description: The column of subjects, if it is not called `subject`.
        schema:
          type: string
        required: false
      - in: query
        name: weight
        description: The column of weights, if it is not called `weight`.
        schema:
          type: string
        required: false
      - in: query
        name: trial
        description: The column of trials, if it is not called `trial`.
        schema:
          type: string
        required: false
      - in: query
        name: header
        description: Whether the first row names the columns.
        schema:
          type: boolean
        required: false
      - in: query
        name: row_labels
        description: Whether the first column of a matrix or table names the rows.
        schema:
          type: boolean
        required: false
      - in: query
        name: transpose
        description: The table's items are its columns, as in a QIIME export.
        schema:
          type: boolean
        required: false
      - in: query
        name: missing
        description: What a table's empty and NA cells stand for.
        schema:
          type: number
        required: false
      - in: query
        name: delimiter
        description: What separates the cells.
        schema:
          type: string
          enum:
          - tab
          - semicolon
          - comma
          - pipe
          - space
        required: false
      - in: query
        name: decimal
        description: The decimal mark.
        schema:
          type: string
          enum:
          - point
          - comma
        required: false
      - in: query
        name: charset
        description: The file's encoding, if it is not UTF-8 and has no byte-order
          mark.
        schema:
          type: string
        required: false
      - in: query
        name: seed
        description: Seed of every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds after which what has been done so far is returned.
        schema:
          type: number
          minimum: 0.001
        required: false
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlaceRequest'
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/extend:
    post:
      operationId: extend
      summary: The map of the old data and more, in the old map's frame
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      - in: query
        name: selected
        description: Of each ranking only this many are ranked; they beat the rest.
        schema:
          type: integer
          minimum: 1
          maximum: 100000
        required: false
      - in: query
        name: diagonal
        description: Whether a triangle includes its diagonal.
        schema:
          type: boolean
        required: false
      - in: query
        name: symmetrize
        description: How to make an asymmetric matrix symmetric.
        schema:
          type: string
          enum:
          - mean
          - upper
          - lower
        required: false
      - in: query
        name: max_similarity
        description: The similarity of identical items.
        schema:
          type: number
          minimum: -1.0e+150
          maximum: 1.0e+150
        required: false
      - in: query
        name: distance
        description: The distance between a table's rows.
        schema:
          type: string
          enum:
          - euclidean
          - braycurtis
          - jaccard
          - cosine
          - cityblock
          - correlation
          - chebyshev
          - canberra
          - hamming
        required: false
      - in: query
        name: transform
        description: Applied to a table, in order.
        schema:
          type: array
          items:
            type: string
            enum:
            - sqrt
            - log1p
            - proportions
            - hellinger
            - wisconsin
            - standardize
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: What the file holds, where its header does not tell.
        schema:
          type: string
          enum:
          - triplets
          - quadruplets
          - choices
          - odd_one_out
          - rankings
          - dissimilarities
          - similarities
          - pairs
          - groupings
          - matrices
          - table
        required: false
      - in: query
        name: columns
        description: The columns to read, by name or number from 1, in the order of
          the `kind`'s own header; or that header's names for the file's columns,
          from left to right.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: subject
        description: The column of subjects, if it is not called `subject`.
        schema:
          type: string
        required: false
      - in: query
        name: weight
        description: The column of weights, if it is not called `weight`.
        schema:
          type: string
        required: false
      - in: query
        name: trial
        description: The column of trials, if it is not called `trial`.
        schema:
          type: string
        required: false
      - in: query
        name: header
        description: Whether the first row names the columns.
        schema:
          type: boolean
        required: false
      - in: query
        name: row_labels
        description: Whether the first column of a matrix or table names the rows.
        schema:
          type: boolean
        required: false
      - in: query
        name: transpose
        description: The table's items are its columns, as in a QIIME export.
        schema:
          type: boolean
        required: false
      - in: query
        name: missing
        description: What a table's empty and NA cells stand for.
        schema:
          type: number
        required: false
      - in: query
        name: delimiter
        description: What separates the cells.
        schema:
          type: string
          enum:
          - tab
          - semicolon
          - comma
          - pipe
          - space
        required: false
      - in: query
        name: decimal
        description: The decimal mark.
        schema:
          type: string
          enum:
          - point
          - comma
        required: false
      - in: query
        name: charset
        description: The file's encoding, if it is not UTF-8 and has no byte-order
          mark.
        schema:
          type: string
        required: false
      - in: query
        name: seed
        description: Seed of every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds after which what has been done so far is returned.
        schema:
          type: number
          minimum: 0.001
        required: false
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExtendRequest'
          text/csv:
            schema:
              type: string
          text/tab-separated-values:
            schema:
              type: string
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /v1/jobs/{id}/suggest:
    post:
      operationId: suggest
      summary: The most informative questions to ask next
      tags:
      - analyses
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` waits up to N ≤ 60 seconds for the job to end.'
        schema:
          type: string
        example: wait=10
      - name: Idempotency-Key
        in: header
        description: The same request with the same key gives the same job, while
          that job exists.
        schema:
          type: string
          maxLength: 255
      - name: Content-Encoding
        in: header
        schema:
          type: string
          enum:
          - identity
          - gzip
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SuggestRequest'
      responses:
        '201':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '202':
          description: The job is accepted.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          headers:
            Location:
              description: The job's path.
              schema:
                type: string
            Retry-After:
              description: Seconds.
              schema:
                type: integer
          links:
            getJob:
              operationId: getJob
              parameters:
                id: $response.body#/id
            getCoordinates:
              operationId: getCoordinates
              parameters:
                id: $response.body#/id
            cancelJob:
              operationId: cancelJob
              parameters:
                id: $response.body#/id
            deleteJob:
              operationId: deleteJob
              parameters:
                id: $response.body#/id
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '403':
          $ref: '#/components/responses/Problem403'
        '404':
          $ref: '#/components/responses/Problem404'
        '409':
          $ref: '#/components/responses/Problem409'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '503':
          $ref: '#/components/responses/Problem503'
    parameters:
    - name: id
      in: path
      schema:
        type: string
      required: true
  /healthz:
    get:
      operationId: health
      summary: This process lives
      tags:
      - service
      security: []
      responses:
        '200':
          description: It does.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    const: ok
                required:
                - status
        '403':
          $ref: '#/components/responses/Problem403'
  /readyz:
    get:
      operationId: readiness
      summary: Redis answers
      tags:
      - service
      security: []
      responses:
        '200':
          description: It does.
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    const: ok
                required:
                - status
        '403':
          $ref: '#/components/responses/Problem403'
        '503':
          $ref: '#/components/responses/Problem503'
  /metrics:
    get:
      operationId: metrics
      summary: Metrics
      tags:
      - service
      security: []
      responses:
        '200':
          description: For Prometheus.
          content:
            text/plain:
              schema:
                type: string
        '403':
          $ref: '#/components/responses/Problem403'
        '503':
          $ref: '#/components/responses/Problem503'
openapi: 3.1.0
components:
  schemas:
    Cause:
      type: object
      properties:
        pointer:
          type: string
          description: Into the request.
        detail:
          type: string
      required:
      - detail
      - pointer
      additionalProperties: false
    Remedy:
      type: object
      properties:
        label:
          type: string
          description: One answer, in plain words.
        settings:
          type: object
          description: Query parameters to add to the same request.
          additionalProperties:
            type: string
      required:
      - label
      - settings
      additionalProperties: false
    ProblemDetails:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: Stable; see docs/errors.md.
        detail:
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
        remedies:
          type: array
          description: Likeliest first.
          items:
            $ref: '#/components/schemas/Remedy'
      required:
      - code
      - detail
      - errors
      - status
      - title
      - type
      additionalProperties: false
    Sent:
      type: object
      properties:
        form:
          type: string
        count:
          type: integer
        text:
          type: string
      required:
      - count
      - form
      - text
      additionalProperties: false
    Step:
      type: object
      properties:
        code:
          type: string
        text:
          type: string
      required:
      - code
      - text
      additionalProperties: false
    SetAside:
      type: object
      properties:
        what:
          type: string
        reason:
          type: string
        count:
          type: integer
        names:
          type: array
          items:
            type:
            - string
            - integer
      required:
      - count
      - names
      - reason
      - what
      additionalProperties: false
    DataOutline:
      type: object
      properties:
        form:
          type: string
          enum:
          - comparisons
          - dissimilarities
          - table
        rows:
          type: integer
          description: Comparisons, dissimilarities or table rows.
        subjects:
          type: integer
        sent:
          anyOf:
          - $ref: '#/components/schemas/Sent'
          - type: 'null'
        columns:
          type: array
          items:
            type: string
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
        set_aside:
          type: array
          items:
            $ref: '#/components/schemas/SetAside'
        distance:
          type: string
        transform:
          type: array
          items:
            type: string
      required:
      - form
      - rows
      - subjects
      additionalProperties: false
    ResultWarning:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        items:
          type: array
          items:
            type:
            - string
            - integer
      required:
      - code
      - items
      - message
      additionalProperties: false
    PathPoint:
      type: object
      properties:
        lambda:
          type: number
        violation_rate:
          type: number
          description: On the rows that were fitted.
        held_out_violation_rate:
          type: number
        rank:
          type: number
          description: The mean over the folds.
      required:
      - held_out_violation_rate
      - lambda
      - rank
      - violation_rate
      additionalProperties: false
    Candidate:
      type: object
      properties:
        kernel:
          type: string
        dimensions:
          type: integer
        lambda:
          type: number
        held_out_violation_rate:
          type: number
        held_out_log_loss:
          type: number
          description: The lowest at any lambda.
      required:
      - dimensions
      - held_out_log_loss
      - held_out_violation_rate
      - kernel
      - lambda
      additionalProperties: false
    ShepardPlot:
      type: object
      properties:
        dissimilarities:
          type: array
          description: Ascending.
          items:
            type:
            - number
            - 'null'
        distances:
          type: array
          description: In the map.
          items:
            type:
            - number
            - 'null'
        disparities:
          type: array
          description: The fitted transform of the dissimilarities.
          items:
            type:
            - number
            - 'null'
      required:
      - disparities
      - dissimilarities
      - distances
      additionalProperties: false
    FeatureMap:
      type: object
      properties:
        weights:
          type: array
          description: 'A row per feature: coordinates = features·weights + intercept.'
          items:
            type: array
            items:
              type: number
        intercept:
          type: array
          description: One per axis.
          items:
            type:
            - number
            - 'null'
      required:
      - intercept
      - weights
      additionalProperties: false
    FitResult:
      type: object
      properties:
        method:
          type: string
          enum:
          - gnmds
          - shepard_kruskal
          - constant_shift
          - classical
          - metric
          - replicated
          - indscal
          - probabilistic
          - isomap
          - feature_mapping
          - likelihood
        options:
          type: object
          description: With every default and chosen value.
          additionalProperties: {}
        data:
          description: What was fitted.
          $ref: '#/components/schemas/DataOutline'
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        violation_rate:
          type:
          - number
          - 'null'
          description: Of these coordinates; null if all is tied.
        violation_rate_standard_error:
          type: number
          description: Where the rate is from a sample.
        rank:
          type: integer
        variance_explained:
          type: array
          description: Share per axis.
          items:
            type:
            - number
            - 'null'
        item_misfit:
          type: array
          description: Per item, its violation rate or its share of the stress.
          items:
            type:
            - number
            - 'null'
        converged:
          type: boolean
          description: The optimiser met its tolerance.
        iterations:
          type: integer
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        lambda:
          type: number
          description: The penalty.
        lambda_max:
          type: number
          description: 'gnmds: the penalty from which the map is a point.'
        objective:
          type: number
          description: The penalised loss; for gnmds, Σ slack + λ·trace K of the convex
            solution.
        gap:
          type:
          - number
          - 'null'
          description: 'gnmds: the proven relative distance from the optimum.'
        held_out_violation_rate:
          type: number
          description: Cross-validated; a tie counts half.
        lambda_path:
          type: array
          description: 'gnmds: the penalties tried.'
          items:
            $ref: '#/components/schemas/PathPoint'
        candidates:
          type: array
          description: The models compared.
          items:
            $ref: '#/components/schemas/Candidate'
        stress:
          type: number
          description: Kruskal's stress-1 of these coordinates.
        held_out_stress:
          type: number
          description: On dissimilarities that were not fitted.
        starts_agreeing:
          type: integer
          description: Starts that reached the best stress.
        shepard:
          $ref: '#/components/schemas/ShepardPlot'
        centrality:
          type: number
          description: Tversky and Hutchinson's; trees give high values.
        reciprocity:
          type: number
          description: Tversky and Hutchinson's; trees give high values.
        shift:
          type: number
          description: Added to the squared distances, to make them Euclidean.
        additive_constant:
          type: number
          description: Cailliez's, added to the distances.
        log_likelihood:
          type: number
          description: 'probabilistic: of the judgements.'
        eigenvalues:
          type: array
          description: Descending.
          items:
            type:
            - number
            - 'null'
        subjects:
          type: array
          items:
            type:
            - string
            - integer
        subject_weights:
          type: array
          description: Per subject, the weight of each squared axis.
          items:
            type: array
            items:
              type: number
        subject_fit:
          type: array
          description: Per subject, stress or violation rate on their own map.
          items:
            type:
            - number
            - 'null'
        variances:
          type: array
          description: 'probabilistic: per item.'
          items: {}
        feature_map:
          $ref: '#/components/schemas/FeatureMap'
      required:
      - converged
      - coordinates
      - data
      - item_misfit
      - iterations
      - labels
      - method
      - options
      - rank
      - seconds
      - variance_explained
      - violation_rate
      - warnings
      additionalProperties: false
    SubjectScore:
      type: object
      properties:
        subject:
          type:
          - string
          - integer
        violation_rate:
          type:
          - number
          - 'null'
          description: On this subject's rows.
        stress:
          type:
          - number
          - 'null'
          description: Null for comparisons.
      required:
      - stress
      - subject
      - violation_rate
      additionalProperties: false
    ScoreResult:
      type: object
      properties:
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        violation_rate:
          type:
          - number
          - 'null'
          description: As in a fit's result.
        stress:
          type:
          - number
          - 'null'
          description: Stress-1; null for comparisons.
        per_subject:
          type: array
          items:
            $ref: '#/components/schemas/SubjectScore'
      required:
      - analysis
      - options
      - per_subject
      - seconds
      - stress
      - violation_rate
      - warnings
      additionalProperties: false
    ValidatedPoint:
      type: object
      properties:
        lambda:
          type: number
        violation_rate:
          type: number
          description: On the rows that were fitted.
        held_out_violation_rate:
          type: number
        rank:
          type: number
          description: The mean over the folds.
        control_violation_rate:
          type:
          - number
          - 'null'
          description: Held out, after flipping each answer by a coin.
      required:
      - control_violation_rate
      - held_out_violation_rate
      - lambda
      - rank
      - violation_rate
      additionalProperties: false
    Disagreement:
      type: object
      properties:
        rate:
          type:
          - number
          - 'null'
          description: How often two subjects answer one question differently; null
            with no repeats.
        pairs:
          type:
          - number
          - 'null'
          description: The pairs of answers that the rate rests on.
      required:
      - pairs
      - rate
      additionalProperties: false
    CrossValidationResult:
      type: object
      properties:
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        method:
          type: string
        lambda_path:
          type: array
          items:
            $ref: '#/components/schemas/ValidatedPoint'
        best_lambda:
          type:
          - number
          - 'null'
          description: Where the held-out violation rate is lowest.
        disagreement:
          $ref: '#/components/schemas/Disagreement'
      required:
      - analysis
      - best_lambda
      - disagreement
      - lambda_path
      - method
      - options
      - seconds
      - warnings
      additionalProperties: false
    ScreePoint:
      type: object
      properties:
        dimensions:
          type: integer
        fit:
          type:
          - number
          - 'null'
          description: The measure on the data that were fitted.
        held_out_fit:
          type:
          - number
          - 'null'
          description: The measure on data that were not.
        bic:
          type:
          - number
          - 'null'
          description: Null where the data give no precision.
      required:
      - bic
      - dimensions
      - fit
      - held_out_fit
      additionalProperties: false
    ScreeResult:
      type: object
      properties:
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        method:
          type: string
          description: What was fitted in each dimension.
        measure:
          type: string
          enum:
          - stress
          - violation_rate
        held_out:
          type: string
          enum:
          - subjects
          - pairs
          - answers
        scree:
          type: array
          items:
            $ref: '#/components/schemas/ScreePoint'
        suggested_dimensions:
          type: integer
          description: The fewest that predict held-out data as well as any.
      required:
      - analysis
      - held_out
      - measure
      - method
      - options
      - scree
      - seconds
      - suggested_dimensions
      - warnings
      additionalProperties: false
    StabilityResult:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        rms_distortion:
          type:
          - number
          - 'null'
          description: How far the other items move when one is left out.
        mean_distance:
          type:
          - number
          - 'null'
          description: Between the items of the map.
        ratio:
          type:
          - number
          - 'null'
          description: rms_distortion / mean_distance.
        item_distortion:
          type: array
          description: Per item left out; null where it was not tried.
          items:
            type:
            - number
            - 'null'
      required:
      - analysis
      - coordinates
      - item_distortion
      - labels
      - mean_distance
      - options
      - ratio
      - rms_distortion
      - seconds
      - warnings
      additionalProperties: false
    BootstrapResult:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        resampled:
          type: string
          enum:
          - subjects
          - trials
          - answers
          - columns
        replicates:
          type: integer
          description: How many were completed.
        covariances:
          type: array
          description: Per item, Σ on the axes of `coordinates`.
          items:
            type: array
            items:
              type: array
              items:
                type: number
        radius:
          type:
          - number
          - 'null'
          description: An item at c has the 95% region (x − c)ᵀ Σ⁻¹ (x − c) ≤ radius².
        plane_radius:
          type:
          - number
          - 'null'
          description: The same for any two axes alone.
      required:
      - analysis
      - coordinates
      - covariances
      - labels
      - options
      - plane_radius
      - radius
      - replicates
      - resampled
      - seconds
      - warnings
      additionalProperties: false
    PermutationResult:
      type: object
      properties:
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        measure:
          type: string
          enum:
          - stress
          - violation_rate
        fit_options:
          type: object
          description: Of every fit, real or shuffled.
          additionalProperties: {}
        observed:
          type:
          - number
          - 'null'
          description: Of the real data, searched exactly as the shuffled data are.
        shuffled:
          type: array
          description: Of each replicate, ascending.
          items:
            type:
            - number
            - 'null'
        shuffled_mean:
          type:
          - number
          - 'null'
          description: The fit that structureless data of this size reach.
        p_value:
          type:
          - number
          - 'null'
          description: The share of all fits, the real one included, that are at least
            as good.
      required:
      - analysis
      - fit_options
      - measure
      - observed
      - options
      - p_value
      - seconds
      - shuffled
      - shuffled_mean
      - warnings
      additionalProperties: false
    Group:
      type: object
      properties:
        name:
          type: string
        centroid:
          type: array
          description: Of the group's items.
          items:
            type:
            - number
            - 'null'
      required:
      - centroid
      - name
      additionalProperties: false
    Property:
      type: object
      properties:
        name:
          type: string
        values:
          type: array
          description: Per label; null if missing.
          items: {}
        direction:
          type: array
          description: 'For numbers: the unit vector along which they grow fastest.'
          items:
            type:
            - number
            - 'null'
        groups:
          type: array
          description: For text.
          items:
            $ref: '#/components/schemas/Group'
        r_squared:
          type:
          - number
          - 'null'
          description: The share of variance that map and property have in common.
        p_value:
          type:
          - number
          - 'null'
          description: By permutation.
      required:
      - name
      - p_value
      - r_squared
      - values
      additionalProperties: false
    PropertiesResult:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        properties:
          type: array
          items:
            $ref: '#/components/schemas/Property'
      required:
      - analysis
      - coordinates
      - labels
      - options
      - properties
      - seconds
      - warnings
      additionalProperties: false
    Map:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
      required:
      - coordinates
      - labels
      additionalProperties: false
    AlignResult:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        reference:
          description: The map aligned to.
          $ref: '#/components/schemas/Map'
        residuals:
          type: array
          description: Per label, the distance to its namesake; null if none.
          items:
            type:
            - number
            - 'null'
        rms_residual:
          type:
          - number
          - 'null'
          description: In the reference's units.
        disparity:
          type:
          - number
          - 'null'
          description: The share of the reference's sum of squares that is left over.
        scale:
          type:
          - number
          - 'null'
          description: The factor applied to this map.
      required:
      - analysis
      - coordinates
      - disparity
      - labels
      - options
      - reference
      - residuals
      - rms_residual
      - scale
      - seconds
      - warnings
      additionalProperties: false
    PlaceResult:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        reference:
          description: The old items, unmoved.
          $ref: '#/components/schemas/Map'
      required:
      - analysis
      - coordinates
      - labels
      - options
      - reference
      - seconds
      - warnings
      additionalProperties: false
    ExtendResult:
      type: object
      properties:
        method:
          type: string
          enum:
          - gnmds
          - shepard_kruskal
          - constant_shift
          - classical
          - metric
          - replicated
          - indscal
          - probabilistic
          - isomap
          - feature_mapping
          - likelihood
        options:
          type: object
          description: With every default and chosen value.
          additionalProperties: {}
        data:
          description: What was fitted.
          $ref: '#/components/schemas/DataOutline'
        labels:
          type: array
          items:
            type:
            - string
            - integer
        coordinates:
          type: array
          description: A row per label.
          items:
            type: array
            items:
              type: number
        violation_rate:
          type:
          - number
          - 'null'
          description: Of these coordinates; null if all is tied.
        violation_rate_standard_error:
          type: number
          description: Where the rate is from a sample.
        rank:
          type: integer
        variance_explained:
          type: array
          description: Share per axis.
          items:
            type:
            - number
            - 'null'
        item_misfit:
          type: array
          description: Per item, its violation rate or its share of the stress.
          items:
            type:
            - number
            - 'null'
        converged:
          type: boolean
          description: The optimiser met its tolerance.
        iterations:
          type: integer
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        lambda:
          type: number
          description: The penalty.
        lambda_max:
          type: number
          description: 'gnmds: the penalty from which the map is a point.'
        objective:
          type: number
          description: The penalised loss; for gnmds, Σ slack + λ·trace K of the convex
            solution.
        gap:
          type:
          - number
          - 'null'
          description: 'gnmds: the proven relative distance from the optimum.'
        held_out_violation_rate:
          type: number
          description: Cross-validated; a tie counts half.
        lambda_path:
          type: array
          description: 'gnmds: the penalties tried.'
          items:
            $ref: '#/components/schemas/PathPoint'
        candidates:
          type: array
          description: The models compared.
          items:
            $ref: '#/components/schemas/Candidate'
        stress:
          type: number
          description: Kruskal's stress-1 of these coordinates.
        held_out_stress:
          type: number
          description: On dissimilarities that were not fitted.
        starts_agreeing:
          type: integer
          description: Starts that reached the best stress.
        shepard:
          $ref: '#/components/schemas/ShepardPlot'
        centrality:
          type: number
          description: Tversky and Hutchinson's; trees give high values.
        reciprocity:
          type: number
          description: Tversky and Hutchinson's; trees give high values.
        shift:
          type: number
          description: Added to the squared distances, to make them Euclidean.
        additive_constant:
          type: number
          description: Cailliez's, added to the distances.
        log_likelihood:
          type: number
          description: 'probabilistic: of the judgements.'
        eigenvalues:
          type: array
          description: Descending.
          items:
            type:
            - number
            - 'null'
        subjects:
          type: array
          items:
            type:
            - string
            - integer
        subject_weights:
          type: array
          description: Per subject, the weight of each squared axis.
          items:
            type: array
            items:
              type: number
        subject_fit:
          type: array
          description: Per subject, stress or violation rate on their own map.
          items:
            type:
            - number
            - 'null'
        variances:
          type: array
          description: 'probabilistic: per item.'
          items: {}
        feature_map:
          $ref: '#/components/schemas/FeatureMap'
        analysis:
          type: string
        rows_when_chosen:
          type: integer
          description: The data's size when the open options were last chosen.
      required:
      - analysis
      - converged
      - coordinates
      - data
      - item_misfit
      - iterations
      - labels
      - method
      - options
      - rank
      - rows_when_chosen
      - seconds
      - variance_explained
      - violation_rate
      - warnings
      additionalProperties: false
    SuggestResult:
      type: object
      properties:
        analysis:
          type: string
        options:
          type: object
          description: With every default filled in.
          additionalProperties: {}
        seconds:
          type: number
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/ResultWarning'
        questions:
          type: array
          description: '[anchor, a, b], sides in random order.'
          items:
            type: array
            items:
              type:
              - string
              - integer
      required:
      - analysis
      - options
      - questions
      - seconds
      - warnings
      additionalProperties: false
    Job:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        method:
          type: string
          description: As requested; the result says what ran.
        analysis:
          type: string
          description: If this job is about another.
        parent:
          type: string
          description: The job that it is about.
        attempts:
          type: integer
          description: More than 1 if a solver or a worker died.
        progress:
          type: number
          minimum: 0.0
          maximum: 1.0
        stage:
          type: string
          description: What a running job is doing.
        created_at:
          type: string
          format: date-time
          description: When the job was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased. Only ended jobs expire.
        error:
          description: If it failed.
          $ref: '#/components/schemas/ProblemDetails'
        result:
          description: If it succeeded.
          anyOf:
          - $ref: '#/components/schemas/FitResult'
          - $ref: '#/components/schemas/ScoreResult'
          - $ref: '#/components/schemas/CrossValidationResult'
          - $ref: '#/components/schemas/ScreeResult'
          - $ref: '#/components/schemas/StabilityResult'
          - $ref: '#/components/schemas/BootstrapResult'
          - $ref: '#/components/schemas/PermutationResult'
          - $ref: '#/components/schemas/PropertiesResult'
          - $ref: '#/components/schemas/AlignResult'
          - $ref: '#/components/schemas/PlaceResult'
          - $ref: '#/components/schemas/ExtendResult'
          - $ref: '#/components/schemas/SuggestResult'
      required:
      - attempts
      - created_at
      - expires_at
      - finished_at
      - id
      - method
      - progress
      - started_at
      - status
      additionalProperties: false
    Data:
      type: object
      properties:
        triplets:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - integer
            minItems: 3
            maxItems: 3
          minItems: 1
          description: '[anchor, near, far]'
        quadruplets:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - integer
            minItems: 4
            maxItems: 4
          minItems: 1
          description: '[i, j, k, l]: d(i, j) < d(k, l)'
        choices:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - integer
            minItems: 4
            maxItems: 4
          minItems: 1
          description: '[anchor, left, right, chosen]'
        odd_one_out:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - integer
            minItems: 3
            maxItems: 3
          minItems: 1
          description: '[a, b, odd]'
        rankings:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - integer
            minItems: 3
          minItems: 1
          description: '[anchor, first, second, …]'
        dissimilarities:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type:
                - number
                - 'null'
              minItems: 0
            - type:
              - number
              - 'null'
          minItems: 1
          description: Square, one triangle, or flat in SciPy's condensed order. null
            is missing.
        similarities:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type:
                - number
                - 'null'
              minItems: 0
            - type:
              - number
              - 'null'
          minItems: 1
          description: Square, one triangle, or flat in SciPy's condensed order. null
            is missing.
        pairs:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - number
              - 'null'
            minItems: 3
            maxItems: 3
            prefixItems:
            - type:
              - string
              - integer
            - type:
              - string
              - integer
            - type:
              - number
              - 'null'
          minItems: 1
          description: '[a, b, dissimilarity]'
        groupings:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                type:
                - string
                - integer
              minItems: 0
            minItems: 0
          minItems: 1
          description: For each subject, groups of items.
        matrices:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: array
                items:
                  type:
                  - number
                  - 'null'
                minItems: 0
              - type:
                - number
                - 'null'
            minItems: 1
          minItems: 1
          description: A matrix of dissimilarities for each subject.
        table:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 1
          minItems: 1
          description: Each item's features or counts. Needs `distance`.
        labels:
          type: array
          items:
            type: string
          minItems: 1
          description: The items' names. An integer id is a position here, from 0.
        weights:
          type: array
          items:
            anyOf:
            - type: array
              items:
                type:
                - number
                - 'null'
              minItems: 0
            - type:
              - number
              - 'null'
          minItems: 1
          description: One per row or matrix; for a single matrix, of its shape.
        subjects:
          type: array
          items:
            type:
            - string
            - integer
          minItems: 1
          description: Who gave each row or matrix.
        trials:
          type: array
          items:
            type:
            - string
            - integer
          minItems: 1
          description: Rows that come from one answer share a trial.
        features:
          type: array
          items:
            type: array
            items:
              type: number
            minItems: 1
          minItems: 1
          description: A row of measurements per item, for `feature_mapping`.
        selected:
          type: integer
          minimum: 1
          maximum: 100000
          description: Of each ranking only this many are ranked; they beat the rest.
        diagonal:
          type: boolean
          description: Whether a triangle includes its diagonal.
        symmetrize:
          type: string
          enum:
          - mean
          - upper
          - lower
          description: How to make an asymmetric matrix symmetric.
        max_similarity:
          type: number
          minimum: -1.0e+150
          maximum: 1.0e+150
          description: The similarity of identical items.
        distance:
          type: string
          enum:
          - euclidean
          - braycurtis
          - jaccard
          - cosine
          - cityblock
          - correlation
          - chebyshev
          - canberra
          - hamming
          description: The distance between a table's rows.
        transform:
          anyOf:
          - type: string
            enum:
            - sqrt
            - log1p
            - proportions
            - hellinger
            - wisconsin
            - standardize
          - type: array
            items:
              type: string
              enum:
              - sqrt
              - log1p
              - proportions
              - hellinger
              - wisconsin
              - standardize
            minItems: 0
            maxItems: 8
          description: Applied to a table, in order.
      additionalProperties: false
    Options:
      type: object
      properties:
        dimensions:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Axes of the map.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which the best map so far is returned.
        keep:
          type: string
          default: all
          enum:
          - all
          - largest_component
          description: What to map when the data fall into unconnected groups.
        lambda:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 1.0e+30
          description: 'Penalty on the map''s size. Default: cross-validated.'
        tolerance:
          type: number
          default: 0.001
          minimum: 1.0e-08
          maximum: 0.5
          description: Relative duality gap at which to stop.
        solver:
          type: string
          default: auto
          enum:
          - auto
          - lowrank
          - cvxpy
          description: How to solve the semidefinite program.
        refine:
          type: boolean
          default: true
          description: Minimise again after truncating to `dimensions`.
        comparisons:
          type:
          - string
          - 'null'
          enum:
          - adjacent
          - sampled
          - null
          description: 'How a matrix becomes comparisons. Default: adjacent up to
            30 items.'
        kernel:
          type:
          - string
          - 'null'
          enum:
          - distance
          - gaussian
          - student
          - null
          description: 'How distance becomes the odds of a choice. Default: cross-validated.'
        ties:
          type: string
          default: primary
          enum:
          - primary
          - secondary
          description: Whether tied dissimilarities may get unequal distances (primary)
            or not.
        starts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: 'Starting points. Default: more for fewer items.'
        minkowski:
          type: number
          default: 2.0
          minimum: 1.0
          maximum: 20.0
          description: 'Power of the distance: 1 is city-block, 2 Euclidean.'
        metric_share:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 1.0
          description: 'Share of ratio stress against the ranks. Default: 0 unless
            the map collapses.'
        anchors:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 10000
          description: Use only the dissimilarities to this many items.
        pairs_per_item:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 10000
          description: Use only this many random pairs per item.
        correction:
          type: string
          default: none
          enum:
          - none
          - lingoes
          - cailliez
          description: Additive constant that removes negative eigenvalues.
        level:
          type:
          - string
          - 'null'
          enum:
          - ordinal
          - ratio
          - interval
          - null
          description: 'Level of measurement. Default: ratio for `metric`, otherwise
            ordinal.'
        variance:
          type: string
          default: isotropic
          enum:
          - isotropic
          - anisotropic
          description: One variance per item, or per axis.
        neighbors:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: 'Neighbours per item. Default: the fewest, from 5 up, that
            connect the items.'
      additionalProperties: false
    FitRequest:
      type: object
      properties:
        method:
          type: string
          default: auto
          enum:
          - auto
          - gnmds
          - shepard_kruskal
          - constant_shift
          - classical
          - metric
          - replicated
          - indscal
          - probabilistic
          - isomap
          - feature_mapping
          - likelihood
          description: How to make the map.
        data:
          $ref: '#/components/schemas/Data'
        options:
          $ref: '#/components/schemas/Options'
      required:
      - data
      additionalProperties: false
    JobSummary:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        method:
          type: string
          description: As requested; the result says what ran.
        analysis:
          type: string
          description: If this job is about another.
        parent:
          type: string
          description: The job that it is about.
        attempts:
          type: integer
          description: More than 1 if a solver or a worker died.
        progress:
          type: number
          minimum: 0.0
          maximum: 1.0
        stage:
          type: string
          description: What a running job is doing.
        created_at:
          type: string
          format: date-time
          description: When the job was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased. Only ended jobs expire.
        error:
          description: If it failed.
          $ref: '#/components/schemas/ProblemDetails'
      required:
      - attempts
      - created_at
      - expires_at
      - finished_at
      - id
      - method
      - progress
      - started_at
      - status
      additionalProperties: false
    JobPage:
      type: object
      properties:
        jobs:
          type: array
          items:
            $ref: '#/components/schemas/JobSummary'
        next_cursor:
          type:
          - string
          - 'null'
          description: Null on the last page.
      required:
      - jobs
      - next_cursor
      additionalProperties: false
    MapInput:
      type: object
      properties:
        labels:
          type: array
          items:
            type:
            - string
            - integer
          description: The items.
        coordinates:
          type: array
          items:
            type: array
            items:
              type: number
          description: A row per label.
      required:
      - coordinates
      - labels
      additionalProperties: false
    ScoreRequest:
      type: object
      properties:
        data:
          $ref: '#/components/schemas/Data'
        map:
          $ref: '#/components/schemas/MapInput'
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    CrossValidationRequest:
      type: object
      properties:
        folds:
          type: integer
          default: 10
          minimum: 2
          maximum: 100
          description: Parts to split the answers into.
        lambdas:
          type:
          - array
          - 'null'
          description: 'Penalties to try. Default: 12, from λ_max down.'
          items:
            type: number
            minimum: 0.0
            maximum: 1.0e+30
        dimensions:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Axes to use.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    ScreeRequest:
      type: object
      properties:
        max_dimensions:
          type: integer
          default: 6
          minimum: 1
          maximum: 40
          description: The most axes to try.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    StabilityRequest:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    BootstrapRequest:
      type: object
      properties:
        replicates:
          type:
          - integer
          - 'null'
          minimum: 19
          maximum: 100000
          description: Resamples or shuffles of the data.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    PermutationRequest:
      type: object
      properties:
        replicates:
          type:
          - integer
          - 'null'
          minimum: 19
          maximum: 100000
          description: Resamples or shuffles of the data.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    PropertiesRequest:
      type: object
      properties:
        properties:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type:
              - number
              - string
              - 'null'
          description: '{name: {label: value}}. Numbers give a direction, text gives
            groups.'
        rotate_to:
          type:
          - string
          - 'null'
          description: The property to turn the first axis to.
        dimensions:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Axes to use.
        replicates:
          type:
          - integer
          - 'null'
          minimum: 19
          maximum: 100000
          description: Resamples or shuffles of the data.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      required:
      - properties
      additionalProperties: false
    AlignRequest:
      type: object
      properties:
        job:
          type: string
        map:
          $ref: '#/components/schemas/MapInput'
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    PlaceRequest:
      type: object
      properties:
        data:
          $ref: '#/components/schemas/Data'
        labels:
          type: array
          items:
            type:
            - string
            - integer
          description: The new items.
        features:
          type: array
          items:
            type: array
            items:
              type: number
          description: A row per label.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
    ExtendRequest:
      type: object
      properties:
        data:
          $ref: '#/components/schemas/Data'
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      required:
      - data
      additionalProperties: false
    SuggestRequest:
      type: object
      properties:
        count:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
          description: Questions to suggest.
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seed of every random choice.
        time_limit:
          type:
          - number
          - 'null'
          minimum: 0.001
          description: Seconds after which what has been done so far is returned.
      additionalProperties: false
  responses:
    Problem400:
      description: The body cannot be read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem401:
      description: The API key is missing or wrong.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem403:
      description: The request comes from another origin.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem404:
      description: There is no such job, or it is another caller's.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem409:
      description: The job has not succeeded, or another version stored it.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem413:
      description: The request is too large.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem415:
      description: The media type or encoding is not one that the service reads.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem422:
      description: The request is wrong; `errors` says where.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
    Problem429:
      description: Too many jobs are waiting.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
      headers:
        Retry-After:
          description: Seconds.
          schema:
            type: integer
    Problem503:
      description: The job store is away or nearly full.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/ProblemDetails'
      headers:
        Retry-After:
          description: Seconds.
          schema:
            type: integer
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
    basic:
      type: http
      scheme: basic
