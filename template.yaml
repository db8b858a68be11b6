AWSTemplateFormatVersion: "2010-09-09"
Transform:
  # The first puts the parameters' values in place. Without it SAM would publish no new version
  # when only a parameter changes, and the alias would go on running the old settings.
  - AWS::LanguageExtensions
  - AWS::Serverless-2016-10-31
Description: Idlewind runs Airflow-style DAGs with no server.

Metadata:
  cfn-lint:
    config:
      # They match the default `none` against the patterns of ARNs and ids, although conditions keep it out of use.
      ignore_checks: [E3031, W1033]

Parameters:
  WorkerMemory:
    Description: Memory of each worker in MB. 1769 gives one whole CPU.
    Type: Number
    Default: 1769
    MinValue: 512
    MaxValue: 10240
  WorkerConcurrency:
    Description: The most tasks that run at once. Keep it under the account's Lambda concurrency quota.
    Type: Number
    Default: 50
    MinValue: 2
    MaxValue: 1000
  WorkerPolicies:
    Description: ARNs of managed policies for what your tasks do, separated by commas.
    Type: String
    Default: none
  WorkerSubnets:
    Description: Private subnets for the workers, separated by commas. They need a route to AWS's services.
    Type: String
    Default: none
  WorkerSecurityGroups:
    Description: Security groups for the workers in those subnets, separated by commas.
    Type: String
    Default: none
  PythonLayer:
    Description: ARN of a layer version with Python and your requirements.
    Type: String
    Default: none
  SecretsBackend:
    Description: Where variables and connections are kept.
    Type: String
    Default: parameter-store
    AllowedValues: [parameter-store, secrets-manager]
  SecretsPrefix:
    Description: Their names are PREFIX/variables/KEY and PREFIX/connections/ID. Stacks with one prefix share them.
    Type: String
    Default: airflow
    AllowedPattern: '[\w.-]+(/[\w.-]+)*'
  EventBus:
    Description: Name of the EventBridge bus that hears of run results and task failures, or none.
    Type: String
    Default: default
  AlarmTopic:
    Description: ARN of an SNS topic for the alarms.
    Type: String
    Default: none
  InvocationsAlarm:
    Description: Worker invocations in five minutes that raise the alarm for runaway work.
    Type: Number
    Default: 50000
  LogRetentionDays:
    Description: How long the functions' own logs are kept. Tasks' logs stay with their runs.
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365, 731, 1827, 3653]

Rules:
  SubnetsNeedSecurityGroups:
    RuleCondition: !Not [!Equals [!Ref WorkerSubnets, none]]
    Assertions:
      - Assert: !Not [!Equals [!Ref WorkerSecurityGroups, none]]
        AssertDescription: Give WorkerSecurityGroups along with WorkerSubnets.
  SecurityGroupsNeedSubnets:
    RuleCondition: !Not [!Equals [!Ref WorkerSecurityGroups, none]]
    Assertions:
      - Assert: !Not [!Equals [!Ref WorkerSubnets, none]]
        AssertDescription: Give WorkerSubnets along with WorkerSecurityGroups.

Conditions:
  HasPolicies: !Not [!Equals [!Ref WorkerPolicies, none]]
  InVpc: !Not [!Equals [!Ref WorkerSubnets, none]]
  HasPython: !Not [!Equals [!Ref PythonLayer, none]]
  Publishes: !Not [!Equals [!Ref EventBus, none]]
  HasAlarmTopic: !Not [!Equals [!Ref AlarmTopic, none]]
  UsesSecretsManager: !Equals [!Ref SecretsBackend, secrets-manager]

# No parameter belongs here: AWS::LanguageExtensions skips this section, so its change would publish no version.
Globals:
  Function:
    CodeUri: functions/aws/target/idlewind-function.zip
    Runtime: java25
    Architectures: [arm64]
    AutoPublishAlias: live
    SnapStart: {ApplyOn: PublishedVersions}
    # Coordinator, worker, coordinator is a loop by design, which Lambda would cut off at its 16th hop.
    RecursiveLoop: Allow
    Environment:
      Variables:
        IDLEWIND_STACK_ARN: !Ref AWS::StackId
        IDLEWIND_TABLE: !Ref Table
        IDLEWIND_BUCKET: !Ref Bucket
        IDLEWIND_COORDINATOR_QUEUE: !Ref CoordinatorQueue
        IDLEWIND_WORKER_QUEUE: !Ref WorkerQueue

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    # AWS::LanguageExtensions refuses RetainExceptOnCreate.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      AttributeDefinitions:
        - {AttributeName: p, AttributeType: S}
        - {AttributeName: s, AttributeType: S}
        - {AttributeName: d, AttributeType: "N"}
        - {AttributeName: t, AttributeType: "N"}
      KeySchema:
        - {AttributeName: p, KeyType: HASH}
        - {AttributeName: s, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - {AttributeName: d, KeyType: HASH}
            - {AttributeName: t, KeyType: RANGE}
          Projection: {ProjectionType: KEYS_ONLY}

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: s3:*
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition: {Bool: {"aws:SecureTransport": "false"}}

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  CoordinatorQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 180
      SqsManagedSseEnabled: true
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn, maxReceiveCount: 5}

  WorkerQueue:
    Type: AWS::SQS::Queue
    Properties:
      # Just past the worker's timeout. Leases, not redelivery, are what notice a lost worker.
      VisibilityTimeout: 960
      SqsManagedSseEnabled: true
      RedrivePolicy: {deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn, maxReceiveCount: 5}

  # For the rules that `idlewind deploy` makes from event patterns.
  EventRulesPolicy:
    Type: AWS::SQS::QueuePolicy
    Properties:
      Queues: [!Ref CoordinatorQueue, !Ref DeadLetterQueue]
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Principal: {Service: events.amazonaws.com}
            Action: sqs:SendMessage
            # A queue's own policy covers that queue alone.
            Resource: "*"
            Condition:
              # Not this stack's alone: AWS::LanguageExtensions cannot be relied on to take the stack's id apart.
              ArnLike: {"aws:SourceArn": !Sub "arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:rule/idlewind-*"}

  Coordinator:
    Type: AWS::Serverless::Function
    Metadata: {SkipBuild: true}
    Properties:
      Handler: io.idlewind.aws.lambda.CoordinatorHandler::handleRequest
      MemorySize: 1024
      Timeout: 120
      Role: !GetAtt CoordinatorRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDeletionPolicy: Delete
      LoggingConfig: {LogGroup: !Ref CoordinatorLogs}
      Environment:
        Variables:
          IDLEWIND_EVENT_BUS: !Ref EventBus
          IDLEWIND_SECRETS_BACKEND: !Ref SecretsBackend
          IDLEWIND_SECRETS_PREFIX: !Ref SecretsPrefix
      DeadLetterQueue: {Type: SQS, TargetArn: !GetAtt DeadLetterQueue.Arn}
      Events:
        Tick:
          Type: Schedule
          Properties: {Schedule: "cron(* * * * ? *)"}
        Messages:
          Type: SQS
          Properties:
            Queue: !GetAtt CoordinatorQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            # Enough for a thousand DAGs that are due at once. More would only contend for the same runs.
            ScalingConfig: {MaximumConcurrency: 20}

  Worker:
    Type: AWS::Serverless::Function
    Metadata: {SkipBuild: true}
    Properties:
      Handler: io.idlewind.aws.lambda.WorkerHandler::handleRequest
      MemorySize: !Ref WorkerMemory
      Timeout: 900
      Role: !GetAtt WorkerRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDeletionPolicy: Delete
      LoggingConfig: {LogGroup: !Ref WorkerLogs}
      Environment:
        Variables:
          IDLEWIND_EVENT_BUS: !Ref EventBus
          IDLEWIND_SECRETS_BACKEND: !Ref SecretsBackend
          IDLEWIND_SECRETS_PREFIX: !Ref SecretsPrefix
          # Lambda sets none, and the programs that tasks run expect to write there.
          HOME: /tmp
      Layers:
        - !If [HasPython, !Ref PythonLayer, !Ref AWS::NoValue]
      VpcConfig: !If
        - InVpc
        - SubnetIds: !Split [",", !Ref WorkerSubnets]
          SecurityGroupIds: !Split [",", !Ref WorkerSecurityGroups]
        - !Ref AWS::NoValue
      Events:
        Messages:
          Type: SQS
          Properties:
            Queue: !GetAtt WorkerQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref WorkerConcurrency}

  CoordinatorRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}
      Policies:
        - PolicyName: coordinator
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: [!GetAtt Table.Arn, !Sub "${Table.Arn}/index/due"]
              - Effect: Allow
                Action: [s3:GetObject, s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
              # It stores the boards of large runs, and removes old runs.
              - Effect: Allow
                Action: [s3:PutObject, s3:DeleteObject]
                Resource: [!Sub "${Bucket.Arn}/runs/*"]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt CoordinatorQueue.Arn, !GetAtt WorkerQueue.Arn, !GetAtt DeadLetterQueue.Arn]
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: [!GetAtt CoordinatorQueue.Arn]
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt CoordinatorLogs.Arn]

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: "sts:AssumeRole"}
      ManagedPolicyArns: !If [HasPolicies, !Split [",", !Ref WorkerPolicies], !Ref AWS::NoValue]
      Policies:
        - PolicyName: worker
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
                Resource: [!GetAtt Table.Arn]
              - Effect: Allow
                Action: [s3:GetObject, s3:ListBucket]
                Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
              - Effect: Allow
                Action: [s3:PutObject]
                Resource: [!Sub "${Bucket.Arn}/runs/*"]
              # No task may change the code that other runs execute, however wide WorkerPolicies are.
              - Effect: Deny
                NotAction: [s3:GetObject]
                Resource: [!Sub "${Bucket.Arn}/bundles/*", !Sub "${Bucket.Arn}/definitions/*"]
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource: [!GetAtt CoordinatorQueue.Arn, !GetAtt WorkerQueue.Arn]
              - Effect: Allow
                Action: [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: [!GetAtt WorkerQueue.Arn]
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: [!GetAtt WorkerLogs.Arn]
              - !If
                - UsesSecretsManager
                - Effect: Allow
                  Action: [secretsmanager:GetSecretValue]
                  Resource:
                    - !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${SecretsPrefix}/variables/*
                    - !Sub arn:${AWS::Partition}:secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:${SecretsPrefix}/connections/*
                - Effect: Allow
                  Action: [ssm:GetParameter]
                  Resource:
                    - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/${SecretsPrefix}/variables/*
                    - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/${SecretsPrefix}/connections/*
              - !If
                - Publishes
                - Effect: Allow
                  Action: [events:PutEvents]
                  Resource: [!Sub "arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/${EventBus}"]
                  Condition: {StringEquals: {"events:source": idlewind}}
                - !Ref AWS::NoValue
              # Lambda needs these to join a VPC. The condition keeps them from the function's own code.
              - !If
                - InVpc
                - Effect: Allow
                  Action:
                    - ec2:CreateNetworkInterface
                    - ec2:DescribeNetworkInterfaces
                    - ec2:DescribeSubnets
                    - ec2:DeleteNetworkInterface
                    - ec2:AssignPrivateIpAddresses
                    - ec2:UnassignPrivateIpAddresses
                  Resource: ["*"]
                  Condition: {"Null": {"lambda:SourceFunctionArn": "true"}}
                - !Ref AWS::NoValue

  CoordinatorLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  WorkerLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A message, event or trigger could not be handled. The functions' WARN lines say why.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopic], !Ref AWS::NoValue]

  MissedTickAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: No tick has completed for ten minutes, so schedules start nothing.
      Namespace: Idlewind
      MetricName: Ticks
      Dimensions: [{Name: Stack, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopic], !Ref AWS::NoValue]

  RunawayAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Workers are invoked far more often than expected. Look for DAGs that trigger each other.
      Namespace: AWS/Lambda
      MetricName: Invocations
      Dimensions: [{Name: FunctionName, Value: !Ref Worker}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: !Ref InvocationsAlarm
      TreatMissingData: notBreaching
      AlarmActions: !If [HasAlarmTopic, [!Ref AlarmTopic], !Ref AWS::NoValue]

  Dashboard:
    Type: AWS::CloudWatch::Dashboard
    Properties:
      DashboardBody: !Sub |
        {"widgets": [
          {"type": "alarm", "width": 24, "height": 2, "properties": {"title": "Alarms",
            "alarms": ["${DeadLettersAlarm.Arn}", "${MissedTickAlarm.Arn}", "${RunawayAlarm.Arn}"]}},
          {"type": "metric", "width": 8, "properties": {"title": "Engine", "region": "${AWS::Region}", "stat": "Sum",
            "metrics": [["Idlewind", "Ticks", "Stack", "${AWS::StackName}"], [".", "RecordsDue", ".", "."], [".", "Faults", ".", "."]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Workers", "region": "${AWS::Region}", "stat": "Sum",
            "metrics": [["AWS/Lambda", "Invocations", "FunctionName", "${Worker}"], [".", "Errors", ".", "."], [".", "Throttles", ".", "."]]}},
          {"type": "metric", "width": 8, "properties": {"title": "Backlog", "region": "${AWS::Region}", "stat": "Maximum",
            "metrics": [["AWS/SQS", "ApproximateNumberOfMessagesVisible", "QueueName", "${WorkerQueue.QueueName}"],
              ["...", "${CoordinatorQueue.QueueName}"], ["...", "${DeadLetterQueue.QueueName}"]]}}
        ]}

Outputs:
  Version: {Value: 0.1.0}
  StackArn: {Value: !Ref AWS::StackId}
  Table: {Value: !Ref Table}
  Bucket: {Value: !Ref Bucket}
  CoordinatorQueue: {Value: !Ref CoordinatorQueue}
  CoordinatorQueueArn: {Value: !GetAtt CoordinatorQueue.Arn}
  WorkerQueue: {Value: !Ref WorkerQueue}
  DeadLetterQueue: {Value: !Ref DeadLetterQueue}
  DeadLetterQueueArn: {Value: !GetAtt DeadLetterQueue.Arn}
  EventBus: {Value: !Ref EventBus}
  SecretsBackend: {Value: !Ref SecretsBackend}
  SecretsPrefix: {Value: !Ref SecretsPrefix}
  PythonLayer: {Value: !Ref PythonLayer}
  WorkerConcurrency: {Value: !Ref WorkerConcurrency}
  CoordinatorArn:
    Description: Send trigger payloads here.
    Value: !Sub ${Coordinator.Arn}:live
  WorkerArn: {Value: !Sub "${Worker.Arn}:live"}
  WorkerRoleArn:
    Description: The role that tasks run as.
    Value: !GetAtt WorkerRole.Arn
  TickRule: {Value: !Ref CoordinatorTick}
